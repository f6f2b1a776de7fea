/** Catch That Cow: what each minute reaches, and then the route. */
import { byId, counted, make } from "./dom";
import type { Cow } from "./library";
import type { Film } from "./player";

/** With more minutes than this, a bar stands for several. */
const MOST_BARS = 100;
/** With more bars than this, they have no room for their numbers. */
const MOST_NUMBERED = 24;

export function cowFilm(cow: Cow): Film {
  const { moves, halves, trace } = cow;
  const power = make("span", "", "3", make("sup", "", String(moves)), " sequences");
  const sequences = moves <= 12 ? counted(3 ** moves, "sequence") : power;
  byId("naive").replaceChildren(
    "The naive search tries up to ",
    sequences,
    ` of ${counted(moves, "move")}, after any shorter ones.`,
  );
  byId("queued").textContent =
    `It looks at ${counted(trace.work, "move")}, among the positions from 0 to ${trace.top}.`;
  const tried = halves.slice(1).map((half) => `${half} or ${half + 1}`);
  byId("halving").textContent = tried.length
    ? `It works back from K in ${counted(tried.length, "halving")}, and tries a walk from N to each: ${[cow.k, ...tried].join(" ← ")}.`
    : "K is not past N, so it takes no halving: the only way is to walk.";
  const last = trace.sizes.length - 1;
  return { last, unit: "minute", draw: (minute) => draw(cow, minute, minute === last) };
}

function draw(cow: Cow, minute: number, isOver: boolean): void {
  const { found, sizes, minutes } = cow.trace;
  byId("reach").textContent = `Minute ${minute} adds ${counted(sizes[minute], "position")} to the queue`;
  byId("line").replaceChildren(...(minutes ?? []).map((first, at) => position(cow, at, first, minute, isOver)));
  byId("levels").hidden = minutes !== null;
  if (minutes === null) drawLevels(sizes, minute);

  const isRight = found === cow.moves;
  const wrong = found === null ? "Stopped before its end, for doing too much work." : `This search says ${found}.`;
  const verdict = isRight ? `✓ Caught in ${counted(cow.moves, "minute")}.` : `✗ ${wrong} The answer is ${cow.moves}.`;
  const guide = minutes
    ? "Each box has the minute at which its position is first reached."
    : "The line is too long to draw, so each bar shows how many positions its minute reaches.";
  byId("verdict").textContent = isOver ? verdict : guide;
  byId("verdict").className = isOver && !isRight ? "wrong" : "";
  const legs = cow.legs.map(({ step, count, to }) => ` → ${to} (${step}${count > 1 ? `, ${count} times` : ""})`);
  byId("route").textContent = isOver ? `A shortest route${minutes ? ", marked •" : ""}: ${cow.n}${legs.join("")}` : "";
}

function position(cow: Cow, at: number, first: number | null, minute: number, isOver: boolean): HTMLElement {
  const isReached = first !== null && first <= minute;
  const isLit = isOver ? route(cow).includes(at) : first === minute;
  const name = `${at === cow.n ? "N" : ""}${at === cow.k ? "K" : ""}` || (isOver && isLit ? "•" : "");
  const box = make("div", `cell ${!isReached ? "" : isLit ? "now" : "reached"}`, isReached ? String(first) : "");
  return make("div", "", make("b", "", name), box, make("small", "", String(at)));
}

function route({ n, legs }: Cow): number[] {
  const places = [n];
  for (const { step, count } of legs) {
    for (let move = 0; move < count; move++) places.unshift(step === "x2" ? 2 * places[0] : places[0] + Number(step));
  }
  return places;
}

function drawLevels(sizes: number[], minute: number): void {
  const span = Math.ceil(sizes.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(sizes.length / span) }, (_, bar) =>
    Math.max(...sizes.slice(bar * span, (bar + 1) * span)),
  );
  const [tallest, current] = [Math.max(...bars), Math.floor(minute / span)];
  const drawn = bars.map((size, bar) => {
    const isNumbered = bar === current || (bar < current && bars.length <= MOST_NUMBERED);
    const column = make(
      "div",
      bar === current ? "now" : bar < current ? "reached" : "",
      make("small", "", isNumbered ? String(size) : ""),
    );
    column.style.height = `${bar <= current ? (100 * size) / tallest : 0}%`;
    return column;
  });
  byId("levels").replaceChildren(...drawn);
  byId("levels").ariaLabel = `The positions that each minute reaches, which are at most ${tallest}`;
}
