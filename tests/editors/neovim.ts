/** Runs a headless Neovim that has only the plugin. */

import { spawnSync, type SpawnSyncReturns } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EDITORS, ROOT, VENV_BIN } from "./paths.ts";

/** It starts in an empty folder, which is also its home. */
export function runNeovim(...args: string[]): SpawnSyncReturns<string> {
  const home = mkdtempSync(join(tmpdir(), "mgn home "));
  const env = {
    HOME: home,
    PATH: VENV_BIN,
    LUA_PATH: join(import.meta.dirname, "nvim", "?.lua"),
    MGN_PLUGIN: join(ROOT, "editors", "nvim"),
  };
  const options = ["--clean", "--headless", "-n", "--cmd", "lua vim.opt.runtimepath:append(vim.env.MGN_PLUGIN)"];
  try {
    return spawnSync(join(EDITORS, "bin", "nvim"), [...options, ...args], {
      cwd: home,
      env,
      encoding: "utf8",
      timeout: 600_000,
    });
  } finally {
    rmSync(home, { recursive: true, maxRetries: 5 });
  }
}
