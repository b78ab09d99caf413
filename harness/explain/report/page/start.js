// The controls that the whole page shares: the theme, the time and the peer to follow.
function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  byId("theme").textContent = isDark ? "Light" : "Dark";
  byId("theme").onclick = () => setTheme(!isDark);
}

function goTo(moment) {
  setTime(moment.time);
  for (const listener of momentListeners) listener(moment);
  byId(moment.object < 0 ? "messages" : "objects").scrollIntoView();
}

function startFollowing() {
  offer("follow", [[-1, "everyone"], ...peerChoices()], () => follow(+byId("follow").value));
  following.listeners.push(() => { byId("follow").value = following.peer; });
}

function watchWidth() {
  let width = document.body.clientWidth;
  new ResizeObserver(() => {
    if (width === document.body.clientWidth) return;
    width = document.body.clientWidth;
    requestAnimationFrame(() => resizeListeners.forEach((listener) => listener()));
  }).observe(document.body);
}

function startClock() {
  const slider = byId("time"), play = byId("play"), lines = [...document.querySelectorAll("[data-mark]")];
  let timer = null;
  const playing = (on) => {
    clearInterval(timer);
    timer = on ? setInterval(() => (clock.now < run.end ? setTime(clock.now + Math.max(200, run.end / 300)) : playing(false)), 100) : null;
    play.textContent = on ? "Pause" : "Play";
  };
  play.onclick = () => {
    if (!timer && clock.now === run.end) setTime(0);
    playing(!timer);
  };
  slider.max = run.end;
  slider.oninput = () => setTime(+slider.value);
  // The slider's own step is a millisecond, which is too fine for the arrow keys unless Shift is held.
  slider.onkeydown = (event) => {
    const sign = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (sign && !event.shiftKey) {
      event.preventDefault();
      setTime(clock.now + sign * Math.max(1, run.end / 100));
    }
  };
  for (const line of lines) line.onclick = () => setTime(run.marks[line.dataset.mark].time);
  for (const button of document.querySelectorAll("[data-moment]")) button.onclick = () => goTo(run.moments[button.dataset.moment]);
  clock.listeners.push(() => {
    slider.value = clock.now;
    slider.setAttribute("aria-valuetext", (byId("now").textContent = seconds(clock.now)));
    for (const line of lines) line.setAttribute("aria-current", run.marks[line.dataset.mark].time === clock.now);
  });
}

const darkPreference = matchMedia("(prefers-color-scheme: dark)");
darkPreference.onchange = () => setTheme(darkPreference.matches);
setTheme(darkPreference.matches);
for (const start of [watchWidth, startClock, startFollowing, startTimelines, startMap, startMessages, startTraffic, startPeers]) start();
// With no root cause, a failed run opens at its end, where it failed.
const opening = run.marks.find((mark) => mark.root) ?? (byId("verdict").className === "failed" ? null : run.marks.at(-1));
setTime(opening?.time ?? run.end);
