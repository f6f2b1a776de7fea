/** Asks the Rust side. Its files in `../src` explain each field. */
import bytes from "../target/wasm32-unknown-unknown/release/floodline_web.wasm";

export type Visit = [cell: number, steps: number];
export type Step = { counted: Visit[]; leaves: "First" | "Last" | null; added: Visit[]; work: number };
export type Trace = { steps: Step[]; capped: boolean };
export type Rooms = { rooms: { rows: string[]; tiles: number }[]; traced: number; steps: number[]; traces: Trace[] };
export type Cow = {
  n: number;
  k: number;
  moves: number;
  legs: { step: string; count: number; to: number }[];
  halves: number[];
  trace: { top: number; sizes: number[]; minutes: (number | null)[] | null; found: number | null; work: number };
};
export type Refusal = { message: string; help: string | null; line: number | null; column: number | null };

type Exports = {
  memory: WebAssembly.Memory;
  floodline_resize(length: number): void;
  floodline_buffer(): number;
  floodline_answer(): number;
};

const rust = (await WebAssembly.instantiate(bytes)).instance.exports as Exports;

/** With a `room`, the text is a file of rooms, and else a pair. */
export function ask<T>(text: string, room: number | null, mistakes: Set<string>): { Ok: T } | { Err: Refusal } {
  // Going through UTF-8 mends any half of a surrogate pair, which JSON would keep.
  const sound = new TextDecoder("utf-8", { ignoreBOM: true }).decode(new TextEncoder().encode(text));
  const switches = Object.fromEntries([...mistakes].map((name) => [name, true]));
  const question = new TextEncoder().encode(JSON.stringify({ text: sound, room, mistakes: switches }));
  rust.floodline_resize(question.length);
  buffer(question.length).set(question);
  return JSON.parse(new TextDecoder().decode(buffer(rust.floodline_answer())));
}

function buffer(length: number): Uint8Array {
  return new Uint8Array(rust.memory.buffer, rust.floodline_buffer(), length);
}
