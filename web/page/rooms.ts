/** Red and Black: three searches of one room, side by side. */
import { byId, cellsOf, counted, make, update } from "./dom";
import type { Rooms, Trace, Visit } from "./library";
import type { Film } from "./player";

/** Where a search has got to. */
type Moment = {
  /** For each cell that has been counted, its steps. */
  reached: Map<number, number>;
  tiles: number;
  /** The stack or the queue. */
  held: Visit[];
  now: number[];
  work: number;
};

const [RECURSION, QUEUE, BITS] = [0, 1, 2];
/** The most cells of a stack or a queue that are listed. */
const LISTED = 8;

const panels = [...byId("searches").children].map((article) => {
  const panel = { board: make("div", "board"), tally: make("p", "tally"), holds: make("p", "holds") };
  panel.board.ariaHidden = "true";
  article.append(panel.board, panel.tally, panel.holds);
  return panel;
});

export function judgesFile(rooms: string[][]): string {
  return `${rooms.map((rows) => `${rows[0].length} ${rows.length}\n${rows.join("\n")}\n`).join("")}0 0\n`;
}

export function roomFilm(answer: Rooms): Film {
  const draw = (time: number): void => panels.forEach((_, search) => void drawSearch(answer, search, time));
  return { last: Math.max(...answer.traces.map((trace) => trace.steps.length)) - 1, unit: "step", draw };
}

function replay(trace: Trace, time: number): Moment {
  const moment: Moment = { reached: new Map(), tiles: 0, held: [], now: [], work: 0 };
  for (const step of trace.steps.slice(0, time + 1)) {
    if (step.leaves === "First") moment.held.shift();
    if (step.leaves === "Last") moment.held.pop();
    moment.held.push(...step.added);
    for (const [cell, steps] of step.counted) moment.reached.set(cell, moment.reached.get(cell) ?? steps);
    moment.tiles += step.counted.length;
    moment.work = step.work;
    moment.now = (step.counted.length > 0 ? step.counted : moment.held.slice(-1)).map(([cell]) => cell);
  }
  return time < trace.steps.length - 1 ? moment : { ...moment, now: [] };
}

function drawSearch(answer: Rooms, search: number, time: number): void {
  const [{ board, tally, holds }, trace] = [panels[search], answer.traces[search]];
  const [{ rows }, moment] = [answer.rooms[answer.traced], replay(trace, time)];
  const [tiles, held] = [rows.join(""), new Map(moment.held.toReversed())];
  cellsOf(board, rows).forEach((cell, at) => {
    const steps = moment.reached.get(at);
    const look = moment.now.includes(at)
      ? "now"
      : `${steps === undefined ? "" : "reached"} ${held.has(at) ? "held" : ""}`;
    const marks = [
      steps === undefined ? "" : tiles[at].replace(".", "•"),
      steps ?? held.get(at) ?? "",
      steps === undefined ? 0 : 1,
    ];
    if (tiles[at] === "#") update(cell, "cell wall", "#");
    else if (search === QUEUE && steps !== undefined && steps !== answer.steps[at])
      update(cell, `cell ${look} astray`, String(steps));
    else update(cell, `cell ${look}`, String(marks[search]));
  });
  const isOver = time >= trace.steps.length - 1;
  const fault = isOver ? faultOf(answer, search, moment) : "";
  const work =
    search === BITS ? `${counted(moment.work, "row")} shifted` : `${counted(moment.work, "neighbour")} looked at`;
  const state = !isOver ? "" : fault ? ` ✗ ${fault}` : " ✓ Right.";
  update(tally, `tally ${fault && "wrong"}`, `${counted(moment.tiles, "tile")} counted, ${work}.${state}`);
  holds.textContent = listing(search, moment, rows[0].length, trace.steps[1]?.leaves === "Last");
}

function faultOf(answer: Rooms, search: number, moment: Moment): string {
  const right = answer.rooms[answer.traced].tiles;
  if (answer.traces[search].capped) return "Stopped before its end, for doing too much work.";
  if (moment.tiles !== right) return `The answer is ${right}.`;
  const wrong = [...moment.reached].filter(([cell, steps]) => steps !== answer.steps[cell]).length;
  return search === QUEUE && wrong > 0 ? `The steps are wrong for ${counted(wrong, "tile")}, struck out above.` : "";
}

/** A cell is written as column,row. */
function listing(search: number, { held, now }: Moment, width: number, isStack: boolean): string {
  if (search === BITS) return `front = (front<<1 | front>>1 | above | below) & free: ${counted(now.length, "tile")}`;
  const isNewestFirst = search === RECURSION || isStack;
  const next = (isNewestFirst ? held.toReversed() : held).slice(0, LISTED);
  const cells = next.map(([cell]) => `${cell % width},${Math.floor(cell / width)}`).join(" ");
  const name = isNewestFirst ? "stack, top first" : "queue, next first";
  return `${name} (${held.length}): ${cells}${held.length > LISTED ? " …" : ""}`;
}
