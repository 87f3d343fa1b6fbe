/** Hosts the viewer in a panel, by the contract in `docs/board.md`. */

import {
  Disposable,
  Selection,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextDocument,
  type TextEditor,
  type WebviewPanel,
} from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { coalesced } from "./coalesced.ts";
import { goToLine } from "./navigation.ts";
import { activeRecording, type Cursor, type Server } from "./server.ts";

const VIEW_TYPE = "mgn.board";

type ViewerMessage = { type: "ready" } | { type: "goToLine"; line: number };

interface Covered {
  first: number;
  stop: number;
}

function cursorAt(document: TextDocument, line: number): Cursor {
  return { document, selection: new Selection(line, 0, line, 0) };
}

function isOutdated(error: unknown): boolean {
  return error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
}

class Board {
  /** The lines of the timeline that the viewer has. */
  private covered: Covered | null = null;
  private isTimelineStale = true;
  private isLoaded = false;

  constructor(
    private readonly server: Server,
    readonly panel: WebviewPanel,
    private cursor: Cursor,
  ) {
    const listeners = Disposable.from(
      panel.webview.onDidReceiveMessage((message: ViewerMessage) => this.receive(message)),
      // A hidden panel loses its page, and says `ready` again when it is back.
      panel.onDidChangeViewState(() => (this.isLoaded &&= panel.visible)),
      server.onDidSynchronise((document) => document === this.cursor.document && this.redraw()),
      window.onDidChangeActiveTextEditor(() => this.followEditor()),
      window.onDidChangeTextEditorSelection(() => this.followEditor()),
    );
    panel.onDidDispose(() => {
      this.isLoaded = false;
      listeners.dispose();
    });
  }

  async load(): Promise<void> {
    const { webview } = this.panel;
    const page = await this.server.ask<{ html: string }>("mgn/boardPage", this.cursor);
    webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [] };
    if (page) webview.html = page.html;
    else this.panel.dispose();
  }

  private async receive(message: ViewerMessage): Promise<void> {
    if (message.type === "ready") {
      this.isLoaded = true;
      this.redraw();
      return;
    }
    let { document } = this.cursor;
    if (document.isClosed && !document.isUntitled) document = await workspace.openTextDocument(document.uri);
    const editor = window.visibleTextEditors.find((shown) => shown.document === document);
    if (editor) goToLine(editor, message.line);
    this.moveTo(cursorAt(document, message.line));
  }

  private followEditor(): void {
    const editor = activeRecording();
    // While the panel has the focus, a moving cursor only echoes an earlier step.
    if (editor && !this.panel.active) this.moveTo(cursorAt(editor.document, editor.selection.active.line));
  }

  private moveTo(cursor: Cursor): void {
    const previous = this.cursor;
    this.cursor = cursor;
    if (cursor.document !== previous.document) this.redraw();
    else if (!cursor.selection.isEqual(previous.selection)) this.update();
  }

  private redraw(): void {
    this.isTimelineStale = true;
    this.update();
  }

  private update(): void {
    this.sendFrame();
    this.sendTimeline();
  }

  private readonly sendFrame = coalesced(async () => {
    if (!this.isLoaded) return;
    const { cursor } = this;
    const frame = await this.server.ask("mgn/board", cursor);
    await this.post({ type: "frame", frame, uri: cursor.document.uri.toString() });
  });

  private readonly sendTimeline = coalesced(async () => {
    const { line } = this.cursor.selection.active;
    const isCovered = this.covered && this.covered.first <= line && line < this.covered.stop;
    if (!this.isLoaded || (isCovered && !this.isTimelineStale)) return;
    this.isTimelineStale = false;
    try {
      this.covered = await this.server.ask<Covered>("mgn/timeline", this.cursor);
      await this.post({ type: "timeline", timeline: this.covered });
    } catch (error) {
      // The edit that outdated it asks again.
      if (!isOutdated(error)) throw error;
    }
  });

  private async post(message: object): Promise<void> {
    if (this.isLoaded) await this.panel.webview.postMessage(message);
  }
}

/** Keeps at most one panel, and brings it back after the window reloads. */
export class BoardHost {
  private board: Board | undefined;

  constructor(private readonly server: Server) {}

  register(): Disposable {
    return window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: async (panel, { uri = "", line = 0 }: { uri?: string; line?: number } = {}) => {
        try {
          await this.adopt(panel, cursorAt(await workspace.openTextDocument(Uri.parse(uri, true)), line));
        } catch {
          // The recording is gone.
          panel.dispose();
        }
      },
    });
  }

  async show({ document, selection }: TextEditor): Promise<void> {
    if (this.board) {
      this.board.panel.reveal(ViewColumn.Beside, true);
      return;
    }
    const panel = window.createWebviewPanel(VIEW_TYPE, "Board", { viewColumn: ViewColumn.Beside, preserveFocus: true });
    await this.adopt(panel, cursorAt(document, selection.active.line));
  }

  private async adopt(panel: WebviewPanel, cursor: Cursor): Promise<void> {
    // A restored panel comes to life only when it is first shown, perhaps after a new one was opened.
    this.board?.panel.dispose();
    this.board = new Board(this.server, panel, cursor);
    panel.onDidDispose(() => (this.board = undefined));
    await this.board.load();
  }
}
