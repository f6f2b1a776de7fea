/** Play, pause, step and go back. Nothing moves until it is asked to. */
import { byId } from "./dom";

/** Something that can be drawn at any time from 0 to `last`. */
export type Film = { last: number; unit: string; draw(time: number): void };

/** A film lasts about this long, but no step longer than `SLOWEST`. Both are milliseconds. */
const LENGTH = 15_000;
const SLOWEST = 600;

const slider = byId<HTMLInputElement>("time");
const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");
let film: Film = { last: 0, unit: "", draw: () => {} };
let timer: number | undefined;

export function load(next: Film, isAtEnd: boolean): void {
  film = next;
  slider.max = String(film.last);
  seek(isAtEnd ? film.last : 0);
}

export function pause(): void {
  clearInterval(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

function seek(time: number): void {
  pause();
  show(time);
}

/** The slider keeps the time within the film. */
function show(time: number): void {
  slider.value = String(time);
  byId("clock").textContent = `${film.unit} ${slider.value} of ${film.last}`;
  film.draw(slider.valueAsNumber);
}

function play(): void {
  if (slider.valueAsNumber === film.last) show(0);
  const pace = Math.min(SLOWEST, LENGTH / film.last);
  const interval = Math.max(pace, prefersCalm.matches ? SLOWEST : 40);
  timer = setInterval(() => {
    show(slider.valueAsNumber + Math.round(interval / pace));
    if (slider.valueAsNumber === film.last) pause();
  }, interval);
  byId("play").textContent = "Pause";
}

byId("play").onclick = () => (timer === undefined ? play() : pause());
byId("first").onclick = () => seek(0);
byId("back").onclick = () => seek(slider.valueAsNumber - 1);
byId("step").onclick = () => seek(slider.valueAsNumber + 1);
byId("last").onclick = () => seek(film.last);
slider.oninput = () => seek(slider.valueAsNumber);
