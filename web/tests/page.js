// Drives the built page in headless Chromium. Screenshots go to target/screenshots.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const FILE = new URL("../../target/floodline.html", import.meta.url);
const browser = await chromium.launch({ executablePath: execSync("command -v chromium").toString().trim() });
after(() => browser.close());

/** Each test ends by showing that the page threw nothing, and asked for no other file. */
function job(name, work, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      offline: true,
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url().startsWith(FILE.href) || faults.push(request.url()));
    await page.goto(FILE.href);
    await page.waitForSelector("#answers button");
    await work(page);
    assert.deepEqual(faults, []);
    await context.close();
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const text = (page, selector) => page.textContent(selector);
const cell = (page, index) => page.locator("#editor > div").nth(index);
const shoot = (page, name) =>
  page.screenshot({
    path: fileURLToPath(new URL(`screenshots/${name}.png`, FILE)),
    fullPage: true,
    animations: "disabled",
  });

async function centre(page, index) {
  const { x, y, width, height } = await cell(page, index).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test("the file is under 1 MB", () => assert.ok(statSync(FILE).size < 1e6));

job("it opens on the sample, and three searches can be stepped through", async (page) => {
  assert.deepEqual(
    (await texts(page, "#answers button")).map((label) => label.split(" ")[2]),
    ["45", "59", "6", "13"],
  );
  for (const button of ["#step", "#step", "#step", "#back"]) await page.click(button);
  assert.deepEqual(
    (await texts(page, ".tally")).map((tally) => tally.split(" ")[0]),
    ["3", "2", "8"],
  );
  assert.deepEqual((await texts(page, ".holds")).slice(0, 2), [
    "stack, top first (3): 1,5 1,6 1,7",
    "queue, next first (4): 2,7 1,5 2,6 0,6",
  ]);
  await page.fill("#time", "6");
  await shoot(page, "rooms");
  await page.click("#last");
  for (const tally of await texts(page, ".tally")) assert.match(tally, /^45 tiles counted, \d+ .*✓ Right.$/);
});

job("it plays and pauses", async (page) => {
  await page.clock.install();
  await page.click("#play");
  await page.clock.runFor(2000);
  await page.click("#play");
  const paused = await page.inputValue("#time");
  await page.clock.runFor(2000);
  assert.ok(paused > 5 && paused === (await page.inputValue("#time")));
  await page.click("#play");
  await page.clock.runFor(20_000);
  assert.deepEqual([await text(page, "#clock"), await text(page, "#play")], ["step 89 of 89", "Play"]);
});

job("a mouse and the keyboard draw walls and move the start", async (page) => {
  await page.fill("#text", "3 3\r\n@..\r\n...\r\n...");
  for (const path of [
    [1, 7],
    [0, 3, 4],
  ]) {
    for (const [step, index] of path.entries()) {
      const { x, y } = await centre(page, index);
      await page.mouse.move(x, y);
      if (step === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }
  assert.equal(await page.inputValue("#text"), "3 3\n.#.\n@#.\n.#.\n0 0\n");
  for (const key of ["Space", "ArrowRight", "ArrowRight", "ArrowUp", "s"]) await page.press("#editor", key);
  assert.equal(await page.inputValue("#text"), "3 3\n.#@\n...\n.#.\n0 0\n");
  assert.deepEqual(await texts(page, "#answers button"), ["Room 1: 7 tiles"]);
});

job(
  "a finger does too, on a dark phone, where nothing overflows or moves by itself",
  async (page) => {
    await page.fill("#text", "2 2\n@.\n..");
    await cell(page, 1).tap();
    const touch = await page.context().newCDPSession(page);
    for (const [type, at] of [["touchStart", 0], ["touchMove", 2], ["touchEnd"]]) {
      await touch.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: at === undefined ? [] : [await centre(page, at)],
      });
    }
    assert.equal(await page.inputValue("#text"), "2 2\n.#\n@.\n0 0\n");
    assert.equal(await cell(page, 0).evaluate((element) => getComputedStyle(element).transitionDuration), "0s");
    const wide = `32 12\n@${`${".".repeat(31)}\n#`.repeat(12).slice(0, -1)}`;
    for (const [name, hash] of [
      ["rooms", `rooms=${encodeURIComponent(wide)}`],
      ["cow", "cow=3+99999"],
    ]) {
      await page.goto(`${FILE}#${hash}`);
      await page.waitForSelector(`body.${name}`);
      await page.fill("#time", "15");
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      await shoot(page, `phone-${name}`);
    }
  },
  {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    colorScheme: "dark",
    reducedMotion: "reduce",
  },
);

job("the cow is caught minute by minute, and far pairs show their levels", async (page) => {
  await page.click("#show-cow");
  await page.click("#step");
  assert.deepEqual(await texts(page, "#line .now + small"), ["4", "6", "10"]);
  await page.click("#last");
  assert.equal(await text(page, "#verdict"), "✓ Caught in 4 minutes.");
  assert.equal(await page.locator("#line .now").count(), 5);
  assert.match(`${await text(page, "#naive")} ${await text(page, "#halving")}`, /81 sequences.* 2 halvings/);
  await shoot(page, "cow");
  for (const [pair, minutes] of [
    ["100000 0", "100000"],
    ["7 7", ""],
    ["0 100000", "22"],
  ]) {
    await page.fill("#text", pair);
    await page.click("#last");
    assert.deepEqual(await texts(page, "#naive sup"), minutes ? [minutes] : []);
    assert.match(await text(page, "#verdict"), /^✓/);
  }
  assert.equal(await page.locator("#levels > div").count(), 23);
  await shoot(page, "far");
});

job("each mistake fails on its own input, and only while it is on", async (page) => {
  for (const [problem, id, shown] of [
    ["rooms", "unmarked", /Stopped.*Stopped/],
    ["rooms", "late", /^923 tiles.*answer is 36/],
    ["rooms", "stack", /steps are wrong/],
    ["cow", "unmarked", /Stopped/],
    ["cow", "stack", /says \d+. The answer is 4/],
    ["cow", "short", /says 3. The answer is 2/],
  ]) {
    await page.click(`#show-${problem}`);
    await page.click(`#about-${id} button`);
    assert.match((await texts(page, `[data-for=${problem}] .wrong`)).join(), shown);
    await shoot(page, `${problem}-${id}`);
    await page.uncheck(`#${id}`);
    assert.deepEqual(await texts(page, `[data-for=${problem}] .wrong`), []);
  }
});

job("the address holds the input, which can be copied out", async (page) => {
  await page.fill("#text", "\uFEFF1 1\r\n@\r\n2 1\r\n@. ");
  await page.click("#answers button:nth-child(2)");
  await page.check("#late");
  await page.waitForURL(/mistake=late/);
  await page.reload();
  await page.click("#copy");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "1 1\n@\n2 1\n@.\n0 0\n");
  assert.deepEqual(
    [await text(page, "#answers [aria-pressed=true]"), await page.isChecked("#late")],
    ["Room 2: 2 tiles", true],
  );
});

job("bad input gets its message and place, and stays text", async (page) => {
  for (const [input, message] of [
    ["", /^error: /],
    ["100000 100000\n@", /^error: 2:/],
    [`1 40\n@${"\n.".repeat(39)}`, /up to 32 x 32, and room 1 is 1 x 40/],
    ["1 1\n@\n".repeat(20_000), /at most 100000 bytes/],
    ["30 1\n@.<img src=x onerror=alert(1)>", /^error: 2:3: .*\n\n@.<img.*\n {2}\^$/s],
  ]) {
    await page.evaluate((pasted) => {
      Object.assign(document.getElementById("text"), { value: pasted }).dispatchEvent(new Event("input"));
    }, input);
    assert.match(await text(page, "#error"), message);
    assert.deepEqual([await page.isVisible("#player"), await page.locator("img").count()], [false, 0]);
  }
  await shoot(page, "error");
  await page.goto(`${FILE}#cow=5+100001&room=-1e99&mistake=__proto__`);
  await page.waitForSelector("body.cow.refused");
  assert.match(await text(page, "#error"), /numbers up to 100000/);
});
