/** The page's state, which its address holds, and the controls that change it. */
import { cowFilm } from "./cow";
import { byId, counted, make } from "./dom";
import { edit } from "./editor";
import { MISTAKES, type Mistake, type Problem, SAMPLES } from "./inputs";
import { ask, type Cow, type Refusal, type Rooms } from "./library";
import { load, pause } from "./player";
import { judgesFile, roomFilm } from "./rooms";

/** The Rust side refuses fewer bytes than this, so nothing that has an answer is cut. */
const LONGEST = 100_001;

const box = byId<HTMLTextAreaElement>("text");
const texts = { ...SAMPLES };
let problem: Problem = "rooms";
let room = 0;
let mistakes = new Set<string>();
/** The input in the judge's format. */
let tidy = "";
let saving: number | undefined;

function refresh(isAtEnd = false): void {
  texts[problem] = texts[problem].slice(0, LONGEST);
  if (box.value !== texts[problem]) box.value = texts[problem];
  const refusal = problem === "rooms" ? showRooms(isAtEnd) : showCow(isAtEnd);
  if (refusal) pause();
  document.body.className = `${problem} ${refusal ? "refused" : ""}`;
  byId("error").textContent = refusal ? told(refusal) : "";
  byId("copied").textContent = "";
  for (const each of ["rooms", "cow"]) byId(`show-${each}`).ariaPressed = String(each === problem);
  for (const { id, examples } of MISTAKES) {
    byId<HTMLInputElement>(id).checked = mistakes.has(id);
    byId(`about-${id}`).style.display = examples[problem] ? "" : "none";
  }
  // Browsers limit how often the address may change.
  clearTimeout(saving);
  saving = setTimeout(writeAddress, 150);
}

function active(): Set<string> {
  return new Set(MISTAKES.filter(({ id, examples }) => mistakes.has(id) && examples[problem]).map(({ id }) => id));
}

function showRooms(isAtEnd: boolean): Refusal | undefined {
  const reply = ask<Rooms>(texts.rooms, room, active());
  if ("Err" in reply) return reply.Err;
  const rooms = reply.Ok.rooms.map(({ rows }) => rows);
  [room, tidy] = [reply.Ok.traced, judgesFile(rooms)];
  // The buttons are kept, so that one that has been pressed keeps the focus.
  const list = byId("answers");
  while (list.children.length > rooms.length) list.lastChild?.remove();
  reply.Ok.rooms.forEach(({ tiles }, index) => {
    const button = (list.children[index] ?? list.appendChild(make("button"))) as HTMLElement;
    button.textContent = `Room ${index + 1}: ${counted(tiles, "tile")}`;
    button.ariaPressed = String(index === room);
    button.onclick = () => {
      room = index;
      refresh();
    };
  });
  edit(rooms[room], (rows) => {
    texts.rooms = judgesFile(rooms.with(room, rows));
    refresh();
  });
  load(roomFilm(reply.Ok), isAtEnd);
}

function showCow(isAtEnd: boolean): Refusal | undefined {
  const reply = ask<Cow>(texts.cow, null, active());
  if ("Err" in reply) return reply.Err;
  tidy = `${reply.Ok.n} ${reply.Ok.k}\n`;
  load(cowFilm(reply.Ok), isAtEnd);
}

/** The program's own message, and under it the place. */
function told({ message, help, line, column }: Refusal): string {
  const lines = [`error: ${message}`, ...(help ? [`help: ${help}`] : [])];
  const row = line === null ? undefined : texts[problem].split(/\r\n?|\n/)[line - 1];
  if (row && column !== null) {
    const left = Math.max(0, column - 20);
    lines.push(
      "",
      [...row]
        .slice(left, left + 30)
        .join("")
        .replace(/\s/g, " "),
      "^".padStart(column - left),
    );
  }
  return lines.join("\n");
}

function writeAddress(): void {
  const fields = new URLSearchParams({ [problem]: texts[problem] });
  if (problem === "rooms") fields.set("room", String(room + 1));
  for (const id of active()) fields.append("mistake", id);
  history.replaceState(null, "", `#${fields}`);
}

function readAddress(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  problem = fields.has("cow") ? "cow" : "rooms";
  texts[problem] = fields.get(problem) ?? SAMPLES[problem];
  room = Math.max(0, Math.min(Number.parseInt(fields.get("room") ?? "", 10) - 1 || 0, LONGEST));
  mistakes = new Set(fields.getAll("mistake"));
  refresh();
}

function offer({ id, name, why, examples }: Mistake): HTMLElement {
  const tick = Object.assign(make("input"), { type: "checkbox", id });
  tick.onchange = () => {
    if (!mistakes.delete(id)) mistakes.add(id);
    refresh(true);
  };
  const button = make("button", "", "See it fail");
  button.onclick = () => {
    [texts[problem], room, mistakes] = [examples[problem] ?? "", 0, new Set([id])];
    refresh(true);
    document.querySelector(`[data-for=${problem}] .wrong`)?.scrollIntoView({ block: "center" });
  };
  return Object.assign(make("div", "", make("label", "", tick, ` ${name}`), make("small", "", why), button), {
    id: `about-${id}`,
  });
}

byId("mistakes").append(...MISTAKES.map(offer));
for (const each of ["rooms", "cow"] as const) {
  byId(`show-${each}`).onclick = () => {
    problem = each;
    refresh();
  };
}
box.oninput = () => {
  texts[problem] = box.value;
  refresh();
};
byId("copy").onclick = async () => {
  const said = await navigator.clipboard?.writeText(tidy).then(
    () => "Copied.",
    () => undefined,
  );
  byId("copied").textContent = said ?? "The browser refused. Select the text above, and copy that.";
};
window.onhashchange = readAddress;
readAddress();
