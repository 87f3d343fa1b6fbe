// The viewer in narrow panels and with wide fonts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeBrowser, read, SHOWCASE, view } from "./browser.js";

after(closeBrowser);

test("the scrubber covers neither the other controls nor the board", async (t) => {
  // Without clocks there is one plot, and the scrubber is at its shortest.
  const page = await view(t, read("tests/editors/game.mgn"));
  for (const width of [320, 525, 599, 700]) {
    await page.setViewportSize({ width, height: 760 });
    const covered = await page.evaluate(() => {
      const scrubber = document.querySelector(".track input");
      const { left, right, top, bottom } = scrubber.getBoundingClientRect();
      const isHit = (x, y) => document.elementFromPoint(x, y) === scrubber;
      const controls = [...document.querySelectorAll(".transport :is(button, select):not([hidden])")].filter(
        (control) => {
          const box = control.getBoundingClientRect();
          return !control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        },
      );
      const heights = [top - 3, top + 3, bottom - 3, bottom + 3];
      return [controls.map((one) => one.ariaLabel), heights.map((y) => isHit((left + right) / 2, y))];
    });
    assert.deepEqual(covered, [[], [false, true, true, false]], `${width} px`);
  }
});

/** The words of cards' names that break over lines, or reach beyond their card. */
function misfits() {
  const found = [];
  for (const name of document.querySelectorAll(".card .name")) {
    // Upright, so that the boxes are exact.
    name.closest(".slot").style.rotate = "none";
    const card = name.parentElement.getBoundingClientRect();
    for (const { 0: word, index } of name.textContent.matchAll(/[^ -]+/g)) {
      const range = new Range();
      range.setStart(name.firstChild, index);
      range.setEnd(name.firstChild, index + word.length);
      const boxes = [...range.getClientRects()];
      if (boxes.some((box) => box.top !== boxes[0].top || box.left < card.left || box.right > card.right))
        found.push(word);
    }
  }
  return found;
}

test("a card's name keeps its words whole in any font", async (t) => {
  const game = SHOWCASE.replaceAll("Island", "Mountain").replaceAll("Watery Grave", "Wirewood Stronghold");
  const page = await view(t, game, "Spell Pierce");
  assert.ok((await page.locator(".card .name").count()) > 10);
  for (const font of ["DejaVu Sans", "DejaVu Serif", "monospace", "Liberation Sans"]) {
    await page.evaluate((one) => document.body.style.setProperty("--vscode-font-family", one), font);
    for (const width of [360, 700, 1440]) {
      await page.setViewportSize({ width, height: 760 });
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      assert.deepEqual(await page.evaluate(misfits), [], `${font}, ${width} px`);
    }
  }
});

test("a word too long to squeeze breaks, and stays on its card", async (t) => {
  const word = "Asmoranomardicadaistinaculdacar";
  const page = await view(t, SHOWCASE.replaceAll("Watery Grave", word), "Spell Pierce", {
    viewport: { width: 360, height: 760 },
  });
  const [name, card] = await Promise.all(
    [".card .name", ".card"].map((one) => page.locator(one, { hasText: word }).boundingBox()),
  );
  assert.deepEqual(await page.evaluate(misfits), [word]);
  assert.ok(name.x + name.width <= card.x + card.width);
});
