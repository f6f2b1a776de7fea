/** The inputs that the page brings with it. */
import { judgesFile } from "./rooms";

export type Problem = "rooms" | "cow";
export type Mistake = { id: string; name: string; why: string; examples: Partial<Record<Problem, string>> };

/** Each room is its rows, with a space between two. */
function file(...rooms: string[]): string {
  return judgesFile(rooms.map((room) => room.split(" ")));
}

/** From the statements of POJ 1979 and POJ 3278. */
export const SAMPLES: Record<Problem, string> = {
  rooms: file(
    "....#. .....# ...... ...... ...... ...... ...... #@...# .#..#.",
    ".#......... .#.#######. .#.#.....#. .#.#.###.#. .#.#..@#.#. .#.#####.#. .#.......#. .#########. ...........",
    "..#..#..#.. ..#..#..#.. ..#..#..### ..#..#..#@. ..#..#..#.. ..#..#..#..",
    "..#.#.. ..#.#.. ###.### ...@... ###.### ..#.#.. ..#.#..",
  ),
  cow: "5 17",
};

/** An `id` is a field of the Rust side's `Mistakes`. A mistake is offered where it has an example. */
export const MISTAKES: Mistake[] = [
  {
    id: "unmarked",
    name: "No visited set",
    why: "The search steps back to where it has been, so it does the same work again and again.",
    examples: { rooms: file("@."), cow: "25 0" },
  },
  {
    id: "late",
    name: "Marking a cell when it leaves the queue",
    why: "Until then each neighbour can add it again, so it joins once for every shortest way to it.",
    examples: { rooms: file(`@.....${" ......".repeat(5)}`) },
  },
  {
    id: "stack",
    name: "A stack for the queue",
    why: "The newest goes first, so a place is often first reached by a long way round.",
    examples: { rooms: file("@... .... .... ...."), cow: "5 17" },
  },
  {
    id: "short",
    name: "Never passing K",
    why: "The quickest way may double to K + 1, and then step back.",
    examples: { cow: "4 7" },
  },
];
