/** Loads the grammars as VS Code does, and the parser's tokens to compare them with. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { PYTHON, ROOT, STOCK_EXTENSIONS } from "../editors/paths.ts";

const GRAMMARS: Record<string, string> = {
  "source.mgn": join(ROOT, "grammars", "mgn.tmLanguage.json"),
  "markdown.mgn.codeblock": join(ROOT, "grammars", "mgn-markdown.tmLanguage.json"),
  "text.html.markdown": join(STOCK_EXTENSIONS, "markdown-basics", "syntaxes", "markdown.tmLanguage.json"),
};

await oniguruma.loadWASM(readFileSync(fileURLToPath(import.meta.resolve("vscode-oniguruma/release/onig.wasm"))));

type ThemeRules = textmate.IRawTheme["settings"];

function themeRules(path: string): ThemeRules {
  const theme = JSON.parse(readFileSync(path, "utf8")) as { include?: string; tokenColors?: ThemeRules };
  return [...(theme.include ? themeRules(join(dirname(path), theme.include)) : []), ...(theme.tokenColors ?? [])];
}

export async function loadGrammar(scope: string, stockTheme = "dark_modern"): Promise<textmate.IGrammar> {
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    theme: { settings: themeRules(join(STOCK_EXTENSIONS, "theme-defaults", "themes", `${stockTheme}.json`)) },
    getInjections: (host) => (host === "text.html.markdown" ? ["markdown.mgn.codeblock"] : []),
    loadGrammar: (name) => {
      const path = GRAMMARS[name];
      return Promise.resolve(path ? textmate.parseRawGrammar(readFileSync(path, "utf8"), path) : null);
    },
  });
  const grammar = await registry.loadGrammar(scope);
  if (!grammar) throw new Error(`No grammar for ${scope}`);
  return grammar;
}

/** For each line, the scopes at each column. The state carries from line to line, as in an editor. */
export function scopesByColumn(grammar: textmate.IGrammar, lines: string[]): string[][][] {
  let state = textmate.INITIAL;
  return lines.map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.flatMap((token) => Array<string[]>(token.endIndex - token.startIndex).fill(token.scopes));
  });
}

export interface ParsedLine {
  text: string;
  readable: boolean;
  tokens: { start: number; end: number; role: string }[];
}

export function parserTokens(paths: string[]): Record<string, ParsedLine[]> {
  const script = join(import.meta.dirname, "parser_tokens.py");
  const printed = execFileSync(PYTHON, [script, ...paths], { encoding: "utf8", maxBuffer: Infinity });
  return JSON.parse(printed) as Record<string, ParsedLine[]>;
}
