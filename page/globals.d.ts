/** See early.js. */
interface Window {
  earlySocket?: WebSocket;
}

/** The bundle holds a style sheet as its text. */
declare module '*.css' {
  const source: string;
  export default source;
}
