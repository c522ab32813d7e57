// Requests to a room through its WebSocket, with no page of the room.

/** One visit, from a page of the site. It gives the room as it was before the request, and the answer. */
export const visit = (page, hello, request = { say: '' }) =>
  page.evaluate(
    ({ hello, request, id }) =>
      new Promise((resolve, reject) => {
        const socket = new WebSocket(`ws://${location.host}/rooms`);
        let first;
        socket.onopen = () => socket.send(JSON.stringify({ hello }));
        socket.onclose = () => reject(new Error('the visit has ended'));
        socket.onmessage = ({ data }) => {
          const { room, answer, turnedAway } = JSON.parse(data);
          if (room && !first && hello.token) socket.send(JSON.stringify({ ...request, id }));
          first ??= room;
          if (turnedAway || answer?.refused) reject(new Error(data));
          else if (answer || (room && !hello.token)) resolve(first);
          else return;
          socket.close();
        };
      }),
    { hello, request, id: 1 + Math.floor(Math.random() * 2 ** 31) },
  );
