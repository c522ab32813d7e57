/* tslint:disable */
/* eslint-disable */

/**
 * A seat in a game of a room. After each input, take its [outputs](Self::take_outputs).
 */
export class BrowserNode {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Carries out a `PlayerCommand`, and gives the `PlayerEvent` that answers it, if there is one.
     */
    command(command: string): string | undefined;
    /**
     * Starts a new link, and gives its first message.
     */
    hello(): Uint8Array;
    /**
     * The link has broken, or could not be made.
     */
    link_lost(): void;
    /**
     * Folds in one message of the coordinator. After an error the node must stop.
     */
    receive(message: Uint8Array | number[]): void;
    /**
     * The seat that [`saved`](Self::saved) gave.
     */
    static resume(saved: Uint8Array | number[], seed: Uint8Array | number[]): BrowserNode;
    /**
     * What is to be saved, secrets included.
     */
    saved(): Uint8Array;
    /**
     * A new seat for a `SeatTicket`. Its secrets are drawn from the seed: 32 random bytes.
     */
    static sit_down(ticket: string, seed: Uint8Array | number[]): BrowserNode;
    /**
     * The latest table as a `PlayerEvent`, with its times run on to `now_ms`.
     */
    table(now_ms: number): string | undefined;
    /**
     * All that has come out since the last call. `now_ms` counts from any fixed instant.
     */
    take_outputs(now_ms: number): BrowserOutputs;
}

/**
 * What the page must do, in this order: save, send, tell.
 */
export class BrowserOutputs {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The next message for the coordinator.
     */
    next_request(): Uint8Array | undefined;
    /**
     * There is a new [table](BrowserNode::table).
     */
    has_table: boolean;
    /**
     * The coordinator's refusal, as a `PlayerEvent`. It is no part of the story.
     */
    get refused(): string | undefined;
    /**
     * The coordinator's refusal, as a `PlayerEvent`. It is no part of the story.
     */
    set refused(value: string | null | undefined);
    /**
     * The seat must be durable before anything else leaves.
     */
    save: boolean;
    /**
     * The next part of the game's story: a list of `PlayerEvent`s.
     */
    story: string;
    /**
     * The log has just closed.
     */
    get transcript(): Uint8Array | undefined;
    /**
     * The log has just closed.
     */
    set transcript(value: Uint8Array | number[] | null | undefined);
}

/**
 * How much of a file [`replay`] needs: enough to tell that it is too large.
 */
export function bytes_to_read(): number;

/**
 * The request that asks the coordinator for a sign of life.
 */
export function heartbeat(): Uint8Array;

/**
 * The highest version of the protocol that this node speaks.
 */
export function newest_protocol(): number;

/**
 * Audits a transcript, and gives its `Replay`.
 */
export function replay(transcript: Uint8Array | number[]): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_browsernode_free: (a: number, b: number) => void;
    readonly __wbg_browseroutputs_free: (a: number, b: number) => void;
    readonly __wbg_get_browseroutputs_has_table: (a: number) => number;
    readonly __wbg_get_browseroutputs_refused: (a: number) => [number, number];
    readonly __wbg_get_browseroutputs_save: (a: number) => number;
    readonly __wbg_get_browseroutputs_story: (a: number) => [number, number];
    readonly __wbg_get_browseroutputs_transcript: (a: number) => [number, number];
    readonly __wbg_set_browseroutputs_has_table: (a: number, b: number) => void;
    readonly __wbg_set_browseroutputs_refused: (a: number, b: number, c: number) => void;
    readonly __wbg_set_browseroutputs_save: (a: number, b: number) => void;
    readonly __wbg_set_browseroutputs_story: (a: number, b: number, c: number) => void;
    readonly __wbg_set_browseroutputs_transcript: (a: number, b: number, c: number) => void;
    readonly browsernode_command: (a: number, b: number, c: number) => [number, number, number, number];
    readonly browsernode_hello: (a: number) => [number, number];
    readonly browsernode_link_lost: (a: number) => void;
    readonly browsernode_receive: (a: number, b: number, c: number) => [number, number];
    readonly browsernode_resume: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly browsernode_saved: (a: number) => [number, number, number, number];
    readonly browsernode_sit_down: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly browsernode_table: (a: number, b: number) => [number, number];
    readonly browsernode_take_outputs: (a: number, b: number) => number;
    readonly browseroutputs_next_request: (a: number) => [number, number];
    readonly bytes_to_read: () => number;
    readonly heartbeat: () => [number, number];
    readonly newest_protocol: () => number;
    readonly replay: (a: number, b: number) => [number, number, number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
