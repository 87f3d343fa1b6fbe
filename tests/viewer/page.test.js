import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, labels, lineOf, SHOWCASE, strain, texts, view } from "./browser.js";

after(closeBrowser);

const currentLine = (page) => page.locator(".line[aria-current] .text").textContent();

test("keys step by event and by turn, either way", async (t) => {
  const page = await view(t, SHOWCASE, "9:55 P2 untap all");
  for (const [key, line] of [
    ["ArrowRight", "9:56 step draw"],
    ["PageUp", "keyframe T10 P2"],
    ["ArrowLeft", "9:40 deal 4 to P2 by #10 = 16"],
    ["Shift+ArrowRight", "keyframe T10 P2"],
    ["PageDown", "keyframe T11 P1"],
    ["Shift+ArrowLeft", "keyframe T10 P2"],
    ["End", "18:55 result P1"],
    ["ArrowRight", "18:55 result P1"],
    ["Home", 'gap "the recording starts on turn 9"'],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await currentLine(page), line, key);
  }
});

test("going back gives the same board as going forward", async (t) => {
  const page = await view(t, SHOWCASE, "Spell Pierce");
  const board = await page.locator(".cloth").ariaSnapshot();
  for (const key of ["End", "Home", "End", ...Array(11).fill("ArrowLeft")]) await page.keyboard.press(key);
  assert.equal(await page.locator(".cloth").ariaSnapshot(), board);
});

test("the labelled controls move through the game", async (t) => {
  const page = await view(t, SHOWCASE);
  await page.getByLabel("Go to turn").selectOption("Turn 11 · P1");
  assert.equal(await currentLine(page), "keyframe T11 P1");
  await page.getByRole("button", { name: "Next event" }).click();
  assert.equal(await page.getByRole("status").textContent(), "Naya Midrange untaps all");
  await page.getByLabel("Go to a gap, problem or note").selectOption({ index: 2 });
  assert.match(await currentLine(page), /note "Lethal/);
  await page.locator(".mark.gap").click();
  assert.match(await currentLine(page), /^gap/);
  const scrubber = page.getByRole("slider", { name: "Position in the game" });
  await scrubber.click({ position: { x: (await scrubber.boundingBox()).width - 1, y: 40 } });
  assert.equal(await currentLine(page), "18:55 result P1");
  assert.deepEqual(await labels(page, ".plot"), [
    "Life over the game: P1 from 17 to 18, P2 from 20 to 0",
    "Clock over the game: P1 from 14:10 to 12:38, P2 from 9:45 to 1:38",
  ]);
  assert.ok((await labels(page, "button, select, input")).every(Boolean));
});

test("playing goes on until it is paused, or to the end", async (t) => {
  const page = await view(t, SHOWCASE, "18:55 step damage");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press("Space");
  await page.clock.runFor(1100);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(10_000);
  assert.equal(await currentLine(page), "18:55 deal 6 to P2 by #11 = 2");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.clock.runFor(10_000);
  assert.equal(await currentLine(page), "18:55 result P1");
  assert.deepEqual(await labels(page, ".play"), ["Play"]);
});

test("a card leads to the line that last changed it, in any turn, and keeps the focus", async (t) => {
  const page = await view(t, SHOWCASE, "Spell Pierce");
  await page.getByRole("button", { name: "Bitterblossom" }).press("Enter");
  assert.equal(await currentLine(page), "12:08 resolve #102 to battlefield");
  assert.deepEqual(await labels(page, ":focus"), ["Bitterblossom, changed"]);
  await page.getByRole("button", { name: "Baleful Strix" }).click();
  assert.equal(await currentLine(page), "9:21 exile #114");
});

test("lines are links, and the address follows the game", async (t) => {
  const page = await view(t, SHOWCASE, "keyframe T10");
  await page.getByRole("link", { name: "P2 life -2" }).click();
  await page.locator(".delta.loss").waitFor();
  await page.keyboard.press("End");
  await page.waitForURL(new RegExp(`#L${lineOf(SHOWCASE, "result P1") + 1}$`));
  await page.goBack();
  await page.locator("[aria-current]", { hasText: "keyframe T10" }).waitFor();
  await page.goto(page.url().replace(/#.*/, "#L999999"));
  await page.locator("[aria-current]", { hasText: "result P1" }).waitFor();
});

test("a link or the list chooses among many games", async (t) => {
  const page = await view(t, strain("games", 5000), '[Game "700"]');
  const choice = page.getByLabel("Game", { exact: true });
  assert.equal(await choice.inputValue(), "Game 700");
  await choice.selectOption("Game 4");
  await page.getByRole("button", { name: "Next turn" }).click({ clickCount: 2 });
  assert.deepEqual(await texts(page, ".life b"), ["17", "20"]);
});

test("a file full of errors shows each where it is", async (t) => {
  const page = await view(t, strain("errors", 5000), "tap #2000\n");
  assert.match(await page.locator(".problem").textContent(), /^unknown-object, line 2009: There is no #2000/);
  assert.ok((await page.locator(".mark.error").count()) <= 201);
  await page.getByRole("link", { name: "Later lines" }).click();
  await page.locator(".problem", { hasText: "#2300" }).waitFor();
});

test("on a phone nothing is too wide, and both lives and the controls are in sight", async (t) => {
  const viewport = { width: 360, height: 700 };
  const page = await view(t, SHOWCASE, "Spell Pierce", { viewport, hasTouch: true, isMobile: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  const controls = await page.locator(".controls").boundingBox();
  assert.ok(controls.y + controls.height <= viewport.height);
  for (const life of await page.locator(".life").all()) assert.ok((await life.boundingBox()).y < controls.y);
  await page.getByRole("button", { name: "Next event" }).tap();
  assert.match(await currentLine(page), /P1 priority/);
});
