// The least of a language client, for the mock host.

import { spawn } from "node:child_process";
import { ENV, PYTHON } from "./browser.js";

export async function startServer(test) {
  const child = spawn(PYTHON, ["-m", "mgn", "server"], { env: ENV, stdio: ["pipe", "pipe", "inherit"] });
  test.after(() => child.kill());
  const waiting = new Map();
  let received = Buffer.alloc(0);
  child.stdout.on("data", (chunk) => {
    received = Buffer.concat([received, chunk]);
    for (let start; (start = received.indexOf("\r\n\r\n") + 4) >= 4;) {
      const end = start + Number(/Content-Length: (\d+)/.exec(received.subarray(0, start))[1]);
      if (received.length < end) return;
      const { id, result } = JSON.parse(received.subarray(start, end));
      received = received.subarray(end);
      waiting.get(id)?.(result);
    }
  });
  const notify = (method, params, id) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
    child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  };
  const request = (method, params) =>
    new Promise((resolve) => notify(method, params, waiting.set(waiting.size + 1, resolve).size));
  await request("initialize", { processId: null, rootUri: null, capabilities: {} });
  return { notify, request };
}
