// The one line in which the page reports trouble.
const line = document.getElementById("notice");
const SHOWN_MS = 7000;
let timer;

export function notify(message) {
  clearTimeout(timer);
  line.textContent = message;
  line.hidden = !message;
  timer = setTimeout(() => (line.hidden = true), SHOWN_MS);
}
