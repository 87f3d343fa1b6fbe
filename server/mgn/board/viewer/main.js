import { startHosted } from "./hosted.js";
import { startPage } from "./page.js";

export function main() {
  if (document.getElementById("recording")) startPage();
  else startHosted();
}
