/** How to run the bundled `mgn` command. */

import { join } from "node:path";
import { commands, window } from "vscode";
import { findPython, ISOLATED, NEEDED_PYTHON } from "./python.ts";
import { configuredPython } from "./settings.ts";
import { inert } from "./text.ts";

export interface Program {
  command: string;
  args: string[];
  options: { cwd: string };
}

async function offerSetting(answer: Thenable<string | undefined>): Promise<void> {
  if (await answer) await commands.executeCommand("workbench.action.openSettings", "mgn.python");
}

/** Tells the user if there is no Python, or if the configured one does not fit. */
export async function findProgram(extensionPath: string, args: string[]): Promise<Program | undefined> {
  const configured = configuredPython();
  const python = await findPython(configured, extensionPath);
  if (!python) {
    const message =
      `MGN needs Python ${NEEDED_PYTHON} or newer for everything but colours. ` +
      "Install it and restart VS Code, or give its path in the setting mgn.python.";
    void offerSetting(window.showErrorMessage(message, "Open Setting"));
    return undefined;
  }
  if (configured && !python.isConfigured) {
    const message = `mgn.python (${configured}) is not Python ${NEEDED_PYTHON} or newer, so MGN uses ${python.executable}.`;
    void offerSetting(window.showWarningMessage(inert(message), "Open Setting"));
  }
  return {
    command: python.executable,
    args: [...ISOLATED, join(extensionPath, "server"), ...args],
    options: { cwd: extensionPath },
  };
}
