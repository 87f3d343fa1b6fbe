/** The status bar item: the turn and life totals at the cursor, and the recording's status. */

import { Disposable, MarkdownString, StatusBarAlignment, window } from "vscode";
import { coalesced } from "./coalesced.ts";
import { activeRecording, type Server } from "./server.ts";
import { inert } from "./text.ts";

const ICONS = { complete: "check", incomplete: "circle-large", invalid: "error" };

interface Status {
  status: keyof typeof ICONS;
  turn: string | null;
  active: string | null;
  step: string | null;
  uncertain: boolean;
  players: { player: string; name: string; life: number | null }[];
}

function summary({ status, turn, active, step, uncertain, players }: Status): string {
  const moment = [turn, active, step].filter(Boolean).join(" ");
  const lives = players.map(({ player, life }) => `${player} ♥${life ?? "?"}`).join(" ");
  const verdict = `$(${ICONS[status]}) ${status === "complete" ? "valid" : status}`;
  return [moment, lives, uncertain && "uncertain", verdict].filter(Boolean).join(" · ");
}

function details({ players }: Status): MarkdownString {
  const lines = players.map(({ player, name, life }) => inert(`${player} ${name}: ${life ?? "unknown"} life`));
  // A code block, since Markdown makes a link of an address even in escaped text.
  return new MarkdownString().appendCodeblock(lines.join("\n"), "text").appendText("Click to go to a turn");
}

export function showStatus(server: Server): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  item.name = "MGN";
  item.command = "mgn.goToTurn";
  const update = coalesced(async () => {
    const editor = activeRecording();
    const status = editor && (await server.ask<Status>("mgn/status", editor));
    if (!status) {
      item.hide();
      return;
    }
    item.text = summary(status);
    item.tooltip = details(status);
    item.show();
  });
  return Disposable.from(
    item,
    server.onDidSynchronise(update),
    window.onDidChangeActiveTextEditor(update),
    window.onDidChangeTextEditorSelection(update),
  );
}
