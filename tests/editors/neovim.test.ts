import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runNeovim } from "./neovim.ts";

const FOLDER = join(import.meta.dirname, "nvim");

for (const name of readdirSync(FOLDER).filter((file) => file.startsWith("test_"))) {
  test(`Neovim: ${name}`, () => {
    const { status, stderr } = runNeovim(join(FOLDER, name));
    assert.equal(status, 0, stderr);
  });
}
