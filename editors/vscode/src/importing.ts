/** Import Arena Log: asks what to import, runs `mgn import`, and opens the result. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { ProgressLocation, Uri, window, type OpenDialogOptions } from "vscode";
import { findProgram, type Program } from "./program.ts";
import { baseFolder, cardsPath } from "./settings.ts";
import { inert } from "./text.ts";

const TITLE = "Import Arena Log";

interface Match {
  path: string;
  status: string;
  written: boolean;
  players: string[];
  games: number;
}

interface Outcome {
  matches: Match[];
  remarks: string[];
}

async function choosePaths(options: OpenDialogOptions): Promise<string[] | undefined> {
  const chosen = await window.showOpenDialog({ defaultUri: Uri.file(baseFolder()), ...options });
  return chosen?.map((uri) => uri.fsPath);
}

/** Undefined if the user backs out. */
async function askForArguments(): Promise<string[] | undefined> {
  const sources = [
    { label: "Find Arena's logs", description: "in their usual places", browse: false },
    { label: "Choose logs…", description: "plain or gzipped", browse: true },
  ];
  const source = await window.showQuickPick(sources, { title: TITLE });
  const logs = source?.browse ? await choosePaths({ title: "Arena logs", canSelectMany: true }) : source && [];
  if (!logs) return undefined;
  const [folder] =
    (await choosePaths({ title: "Folder for the recordings", canSelectFolders: true, canSelectFiles: false })) ?? [];
  if (!folder) return undefined;
  const namings = [
    { label: "Keep screen names", flags: [] },
    { label: "Replace screen names", flags: ["--anonymous"] },
  ];
  const naming = await window.showQuickPick(namings, { title: TITLE });
  if (!naming) return undefined;
  const cards = cardsPath();
  return ["--format", "json", "-o", folder, ...naming.flags, ...(cards ? ["--cards", cards] : []), "--", ...logs];
}

/** Undefined if the user cancels. */
function runImport({ command, args, options }: Program): Thenable<Outcome | undefined> {
  const shown = { location: ProgressLocation.Notification, title: TITLE, cancellable: true };
  return window.withProgress(shown, async (progress, token) => {
    const child = spawn(command, args, { ...options, windowsHide: true });
    token.onCancellationRequested(() => child.kill());
    const remarks: string[] = [];
    createInterface(child.stderr).on("line", (line) => {
      if (line.startsWith("Reading ")) progress.report({ message: inert(line) });
      else remarks.push(line.replace(/^mgn: /, ""));
    });
    const [printed] = await Promise.all([text(child.stdout), once(child, "close")]);
    return token.isCancellationRequested ? undefined : { matches: JSON.parse(printed || "[]") as Match[], remarks };
  });
}

async function chooseMatch(matches: Match[]): Promise<Match | undefined> {
  if (matches.length === 1) return matches[0];
  const items = matches.map((match) => ({
    label: inert(match.players.join(" vs ")),
    description: `${match.games} game${match.games === 1 ? "" : "s"}, ${match.status}`,
    detail: inert(basename(match.path)) + (match.written ? "" : " (was there already)"),
    match,
  }));
  const options = { title: TITLE, placeHolder: "Open a match", matchOnDetail: true, ignoreFocusOut: true };
  return (await window.showQuickPick(items, options))?.match;
}

export async function importArenaLog(extensionPath: string): Promise<void> {
  const program = await findProgram(extensionPath, ["import"]);
  const args = program && (await askForArguments());
  const outcome = args && (await runImport({ ...program, args: [...program.args, ...args] }));
  if (!outcome) return;
  const { matches, remarks } = outcome;
  const written = matches.filter((match) => match.written).length;
  const lead = matches.length ? `Matches found: ${matches.length}. New: ${written}.` : "Nothing was imported.";
  const tell = !matches.length ? "showErrorMessage" : remarks.length ? "showWarningMessage" : "showInformationMessage";
  void window[tell](inert([lead, remarks.join("; ")].join(" ")));
  const match = matches.length ? await chooseMatch(matches) : undefined;
  if (match) await window.showTextDocument(Uri.file(match.path), { preview: false });
}
