/** Starts, restarts and asks the language server. */

import { EventEmitter, languages, window, type TextDocument, type TextEditor } from "vscode";
import { LanguageClient, ShowMessageNotification, State } from "vscode-languageclient/node";
import { findProgram } from "./program.ts";
import { cardsPath } from "./settings.ts";
import { inert } from "./text.ts";

const RECORDINGS = ["file", "untitled"].map((scheme) => ({ language: "mgn", scheme }));

export type Cursor = Pick<TextEditor, "document" | "selection">;

export function activeRecording(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && languages.match(RECORDINGS, editor.document) ? editor : undefined;
}

export class Server {
  private readonly output = window.createOutputChannel("MGN", { log: true });
  private readonly synchronised = new EventEmitter<TextDocument>();
  private starting: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  /** Fires once the server has a document's new text, so that a request made then sees it. */
  readonly onDidSynchronise = this.synchronised.event;

  constructor(private readonly extensionPath: string) {}

  async restart(): Promise<void> {
    this.starting = this.stop().then(() => this.start());
    await this.starting;
  }

  async stop(): Promise<void> {
    const client = await this.starting;
    await client?.dispose().catch((error: unknown) => this.output.warn(String(error)));
  }

  /** Waits for a start that is under way. */
  async running(): Promise<LanguageClient | undefined> {
    const client = await this.starting;
    return client?.state === State.Stopped ? undefined : client;
  }

  /** For a command: tries again if there is no server, which also repeats the reason. */
  async require(): Promise<boolean> {
    if (!(await this.running())) await this.restart();
    return (await this.running()) !== undefined;
  }

  /** Sends one of the server's own requests. Without a server or the document, the answer is null. */
  async ask<Answer>(method: string, { document, selection }: Cursor, more: object = {}): Promise<Answer | null> {
    const client = await this.running();
    if (!client) return null;
    const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, selection.active);
    return client.sendRequest<Answer | null>(method, { ...params, ...more });
  }

  private async start(): Promise<LanguageClient | undefined> {
    const program = await findProgram(this.extensionPath, ["server"]);
    if (!program) return undefined;
    const client = new LanguageClient("mgn", "MGN", program, {
      documentSelector: RECORDINGS,
      outputChannel: this.output,
      initializationOptions: { cards: cardsPath(), oneFoldPerLine: true },
      middleware: {
        didOpen: (document, next) => next(document).then(() => this.synchronised.fire(document)),
        didChange: (change, next) => next(change).then(() => this.synchronised.fire(change.document)),
      },
    });
    // The server's warnings quote paths, which the stock handler would search for links.
    client.onNotification(ShowMessageNotification.type, ({ message }) => {
      void window.showWarningMessage(inert(message));
    });
    // The client itself reports a failed start.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }
}
