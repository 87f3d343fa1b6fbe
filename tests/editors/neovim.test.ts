import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { runNeovim } from "./neovim.ts";

const FOLDER = join(import.meta.dirname, "nvim");

for (const name of readdirSync(FOLDER).filter((file) => file.startsWith("test_"))) {
  test(`Neovim: ${name}`, () => {
    // Not with `-l`, where setting 'columns' leaves the screen's memory too small and a redraw overruns it.
    const { status, stderr } = runNeovim("-c", `lua require("support").run("${basename(name, ".lua")}")`);
    assert.equal(status, 0, stderr);
  });
}
