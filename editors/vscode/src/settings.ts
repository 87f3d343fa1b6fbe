import { homedir } from "node:os";
import { resolve } from "node:path";
import { workspace } from "vscode";
import { expandHome } from "./python.ts";

export const SECTION = "mgn";

function asText(value: unknown): string {
  return typeof value === "string" ? value.trim() : "";
}

/** Only ever the user's own value: a workspace does not choose what runs. */
export function configuredPython(): string {
  return asText(workspace.getConfiguration(SECTION).inspect("python")?.globalValue);
}

export function baseFolder(): string {
  return workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
}

/** A full path, or "" for the default card data. */
export function cardsPath(): string {
  const path = asText(workspace.getConfiguration(SECTION).get("cards"));
  return path && resolve(baseFolder(), expandHome(path));
}
