export function main() {
  const host = acquireVsCodeApi();
  host.postMessage({ type: "ready" });
}
