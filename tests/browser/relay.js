// A TCP relay on loopback, through which a test can break a browser's link as networks do.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Relays to the server of `url`. The result's `url` is the same page, reached through the relay. */
export async function startRelay(url) {
  const target = new URL(url);
  const links = new Set();
  let state = 'up';

  const server = createServer((near) => {
    if (state === 'cut') return near.destroy();
    const far = connect(Number(target.port), target.hostname);
    const link = { near, far, silent: state === 'silent' };
    links.add(link);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.setNoDelay();
      from.on('data', (bytes) => link.silent || to.write(bytes));
      from.on('close', () => link.silent || to.end());
      // A reset is one of the ways in which a link ends here.
      from.on('error', () => {});
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  /** Closes every connection, and refuses new ones. */
  function cut() {
    state = 'cut';
    for (const { near, far } of links) for (const socket of [near, far]) socket.destroy();
    links.clear();
  }

  const relayed = new URL(url);
  relayed.port = server.address().port;
  return {
    url: relayed.href,
    cut,
    /** Drops every byte, and tells neither end. */
    silence() {
      state = 'silent';
      for (const link of links) link.silent = true;
    },
    /** New connections work again. Silenced ones stay dead, as after a change of network. */
    mend: () => void (state = 'up'),
    close() {
      cut();
      server.close();
    },
  };
}
