// Chooses what a lesson's page shows. Every run, picture and figure is already in the page.
"use strict";

const SVG = "http://www.w3.org/2000/svg";
const SECONDS_TO_PLAY = 12;

/** @typedef {{share: number, level: number}} Point A level, so far across a chart from 0 to 1. */

/** @type {(within: ParentNode, selector: string) => any} */
const one = (within, selector) => within.querySelector(selector);
/** @type {(within: ParentNode, selector: string) => any[]} */
const all = (within, selector) => [...within.querySelectorAll(selector)];
/** @type {(text: string) => string[]} */
const lines = (text) => (text ? text.split("\n") : []);
/** @type {(text: string) => number[]} */
const numbers = (text) => text.split(/\s/).map(Number);
/** @type {(element: Element) => boolean} */
const isShown = (element) => !element.closest("[hidden]");
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * Gives a range's value in words, beside it and to a screen reader.
 * @param {HTMLInputElement} input
 * @param {string} words
 * @param {string} spoken
 */
function say(input, words, spoken = words) {
  one(input.closest(".control"), "b").textContent = words;
  input.setAttribute("aria-valuetext", spoken);
}

/** A chart, with a line over it for the cursor and another for a guess. */
class Chart {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    /** @type {SVGSVGElement} */
    this.svg = one(figure, "svg");
    [this.left, this.right, this.top, this.bottom] = numbers(figure.dataset.plot);
    [this.low, this.high] = numbers(figure.dataset.scale || "0 1");
    [this.cursor, this.guess] = ["cursor-line", "guess-line"].map((name) => {
      const path = this.svg.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("class", name);
      return path;
    });
  }

  /** @type {(share: number) => number} */
  x = (share) => this.left + share * (this.right - this.left);

  /** @type {(level: number) => number} */
  y = (level) => this.bottom - ((level - this.low) / (this.high - this.low)) * (this.bottom - this.top);

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  pointAt(event) {
    const box = this.svg.getBoundingClientRect();
    const scale = this.svg.viewBox.baseVal.width / box.width;
    const across = ((event.clientX - box.left) * scale - this.left) / (this.right - this.left);
    const up = (this.bottom - (event.clientY - box.top) * scale) / (this.bottom - this.top);
    return { share: clamp(across, 0, 1), level: this.low + clamp(up, 0, 1) * (this.high - this.low) };
  }

  /**
   * @param {number} stop
   * @param {number} share
   * @returns {string} The figures there, for a screen reader.
   */
  read(stop, share) {
    const readings = all(this.figure, "[data-readings]");
    if (!readings.length) return "";
    this.cursor.setAttribute("d", `M${this.x(share)} ${this.top}V${this.bottom}`);
    for (const reading of readings) reading.textContent = lines(reading.dataset.readings)[stop];
    const figures = readings.map((reading) => reading.parentNode.textContent.trim());
    return `${one(this.figure, "figcaption").textContent}: ${figures.join("; ")}.`;
  }
}

/** The curve that the reader expects, drawn or else set at a few times. */
class Guess {
  /**
   * @param {HTMLElement} element
   * @param {Chart[]} charts Those that show it. The first is drawn on.
   */
  constructor(element, charts) {
    const [board] = charts;
    this.element = element;
    this.charts = charts;
    /** @type {Point} Where the known line stops. */
    this.start = { share: Number(element.dataset.from), level: Number(element.dataset.level ?? board.low) };
    /** @type {Point[]} In order of time. */
    this.points = [];
    /** @type {number | null} Where the pen is, while it is down. */
    this.pen = null;
    /** @type {HTMLInputElement[]} */
    this.inputs = all(element, "input");
    const power = Math.floor(Math.log10((board.high - board.low) / 25));
    const step = Number(`1e${power}`);
    this.places = clamp(-power, 0, 20);
    for (const input of this.inputs) {
      const [min, max] = [Math.ceil(board.low / step), Math.floor(board.high / step)];
      Object.assign(input, { step, min: `${min}e${power}`, max: `${max}e${power}` });
      input.addEventListener("input", () => this.set(input));
    }
    board.svg.addEventListener("pointerdown", (event) => {
      board.svg.setPointerCapture(event.pointerId);
      this.pen = board.pointAt(event).share;
      this.drawTo(board.pointAt(event));
    });
    board.svg.addEventListener("pointermove", (event) => this.drawTo(board.pointAt(event)));
    // Or Chromium takes a quick stroke for a fling, and the next tap for stopping it.
    board.svg.addEventListener("touchmove", (event) => event.touches.length === 1 && event.preventDefault(), { passive: false });
    board.svg.addEventListener("lostpointercapture", () => (this.pen = null));
    one(element, ".wipe").addEventListener("click", () => this.show([]));
    this.show([]);
  }

  /**
   * Drawing over a stretch replaces it.
   * @param {Point} to
   */
  drawTo({ share, level }) {
    if (this.pen === null) return;
    const [from, at] = [this.pen, Math.max(share, this.start.share)];
    const isKept = (/** @type {Point} */ point) =>
      point.share !== at && (point.share <= Math.min(from, at) || point.share >= Math.max(from, at));
    this.pen = at;
    this.show([...this.points.filter(isKept), { share: at, level }].sort((a, b) => a.share - b.share));
  }

  /**
   * Makes it straight lines from one time to the next, as far as it has been given.
   * @param {HTMLInputElement} moved
   */
  set(moved) {
    const given = this.inputs.filter((input) => input === moved || this.levelAt(input) !== null);
    this.show([this.start, ...given.map((input) => ({ share: Number(input.dataset.share), level: input.valueAsNumber }))]);
  }

  /**
   * @param {HTMLInputElement} input
   * @returns {number | null} The guess at that input's time, if it reaches so far.
   */
  levelAt(input) {
    const NEAR = 0.04;
    const share = Number(input.dataset.share);
    const before = this.points.filter((point) => point.share <= share).pop();
    const after = this.points.find((point) => point.share > share);
    if (before && after) {
      return before.level + ((after.level - before.level) * (share - before.share)) / (after.share - before.share);
    }
    const end = before ?? after;
    return end && Math.abs(end.share - share) < NEAR ? end.level : null;
  }

  /** @param {Point[]} points */
  show(points) {
    this.points = points;
    for (const chart of this.charts) {
      const path = points.map(({ share, level }, at) => `${at ? "L" : "M"}${chart.x(share)} ${chart.y(level)}`);
      chart.guess.setAttribute("d", path.join("") + (points.length ? "h0" : ""));
    }
    for (const part of all(this.element.closest(".step"), ".guessed")) part.hidden = !points.length;
    const digits = { minimumFractionDigits: this.places, maximumFractionDigits: this.places };
    let last = this.start.level;
    this.inputs.forEach((input, at) => {
      const level = this.levelAt(input);
      last = level ?? last;
      input.value = String(last);
      const figure = input.valueAsNumber.toLocaleString("en", digits).replace("-", "−");
      const words = level === null ? "none" : figure + this.element.dataset.units;
      say(input, words);
      all(this.element, ".yours")[at].textContent = words;
    });
  }
}

class Step {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    /** @type {string[]} What the button that leads on says at each beat but the last. */
    this.labels = lines(section.dataset.next);
    this.beat = 0;
    /** @type {HTMLInputElement | null} */
    this.slider = one(section, ".slider input");
    /** @type {HTMLInputElement | null} */
    this.cursor = one(section, ".cursor input");
    /** @type {number[]} How far across each stop of the cursor is. */
    this.shares = this.cursor ? numbers(this.cursor.dataset.shares) : [];
    /** @type {number} The timer, while it plays. */
    this.playing = 0;
    /** @type {Chart[]} */
    this.charts = all(section, "[data-plot]").map((figure) => new Chart(figure));
    const guessed = this.charts.filter((chart) => chart.figure.dataset.scale);
    if (guessed.length) new Guess(one(section, ".guess"), guessed);
    this.slider?.addEventListener("input", () => this.show(this.beat));
    this.cursor?.addEventListener("input", () => this.point(this.cursor.valueAsNumber));
    one(section, ".play")?.addEventListener("click", () => this.play(!this.playing));
    for (const chart of this.charts.filter(({ figure }) => one(figure, "[data-readings]"))) {
      const follow = (/** @type {PointerEvent} */ event) => {
        const gaps = this.shares.map((share) => Math.abs(share - chart.pointAt(event).share));
        this.point(gaps.indexOf(Math.min(...gaps)));
      };
      chart.svg.addEventListener("pointerdown", follow);
      chart.svg.addEventListener("pointermove", (event) => this.playing || follow(event));
    }
  }

  /** @param {number} beat */
  show(beat) {
    this.beat = beat;
    const isDue = (/** @type {HTMLElement} */ part) => numbers(part.dataset.beats ?? String(beat)).includes(beat);
    // While the curve is held back, so is the slider, and the question is about where it starts.
    if (this.slider && !isDue(this.slider.closest(".slider"))) this.slider.value = this.section.dataset.start;
    const position = this.slider?.value ?? "0";
    for (const part of all(this.section, "[data-beats], [data-position]")) {
      part.hidden = !isDue(part) || (part.dataset.position ?? position) !== position;
    }
    all(this.section, ".arrows li").forEach((arrow, at) => arrow.classList.toggle("latest", at === beat));
    const figures = this.cursor ? this.read() : "";
    if (this.slider) {
      const words = lines(this.slider.dataset.words)[Number(position)];
      say(this.slider, words, `${words}. ${figures}`);
    }
    this.fit();
  }

  /** A diagram that scrolls says so, and can be reached by the keyboard. */
  fit() {
    for (const scroller of all(this.section, ".scroller")) {
      const overflows = scroller.scrollWidth > scroller.clientWidth;
      one(scroller.parentNode, ".overflowing").hidden = !overflows;
      if (overflows) scroller.tabIndex = 0;
      else scroller.removeAttribute("tabindex");
    }
  }

  /** @param {number} stop */
  point(stop) {
    this.play(false);
    this.cursor.value = String(stop);
    this.read();
  }

  /** @returns {string} All the figures at the cursor, which it has also shown. */
  read() {
    const stop = this.cursor.valueAsNumber;
    const date = lines(this.cursor.dataset.words)[stop];
    const charts = this.charts.filter(({ figure }) => isShown(figure));
    const spoken = [`${date}.`, ...charts.map((chart) => chart.read(stop, this.shares[stop]))].join(" ");
    say(this.cursor, date, spoken);
    for (const template of all(this.section, "[data-frames]").filter(isShown)) {
      const pool = template.content.firstChild.childNodes;
      const frame = numbers(lines(template.dataset.frames)[stop]).map((place) => pool[place].cloneNode(true));
      one(template.parentNode, "svg").replaceChildren(...frame);
    }
    return spoken;
  }

  /** @param {boolean} plays */
  play(plays) {
    const button = one(this.section, ".play");
    if (!button) return;
    clearInterval(this.playing);
    this.playing = 0;
    button.textContent = plays ? "Pause" : "Play";
    if (!plays) return;
    if (this.cursor.value === this.cursor.max) this.cursor.value = "0";
    const tick = () => {
      this.cursor.stepUp();
      this.read();
      if (this.cursor.value === this.cursor.max) this.play(false);
    };
    this.playing = setInterval(tick, (1000 * SECONDS_TO_PLAY) / this.shares.length);
  }
}

const steps = all(document, ".step").map((section) => new Step(section));
const links = all(document, "header a");
const [back, next] = [one(document, "#back"), one(document, "#next")];
let current = 0;

/**
 * @param {number} at
 * @param {number} beat
 */
function go(at, beat) {
  const step = steps[at];
  const isOther = at !== current;
  steps[current].play(false);
  current = at;
  steps.forEach(({ section }, each) => (section.hidden = each !== at));
  links.forEach((link) => link.removeAttribute("aria-current"));
  links[at].setAttribute("aria-current", "step");
  step.show(beat);
  one(document, "#place").textContent = `Step ${at + 1} of ${steps.length}`;
  back.setAttribute("aria-disabled", String(at === 0 && beat === 0));
  next.textContent = step.labels[beat] ?? (at + 1 < steps.length ? "Next step" : "Start again");
  if (isOther) {
    one(step.section, "h2").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else {
    all(step.section, ".then, .latest").find(isShown)?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {number} by On, or back. */
function turn(by) {
  const beat = steps[current].beat + by;
  if (beat >= 0 && beat <= steps[current].labels.length) return go(current, beat);
  if (current + by < 0) return;
  const at = (current + by) % steps.length;
  visit(at, by < 0 ? steps[at].labels.length : 0);
}

/**
 * Notes the step in the address, so that reloading comes back to it.
 * @param {number} at
 * @param {number} beat
 */
function visit(at, beat) {
  go(at, beat);
  try {
    history.replaceState(null, "", links[at].hash);
  } catch {
    // A page that is shown inside another may not change its address, and need not.
  }
}

function followAddress() {
  go(Math.max(links.findIndex((link) => link.hash === location.hash), 0), 0);
}

back.addEventListener("click", () => turn(-1));
next.addEventListener("click", () => turn(1));
links.forEach((link, at) =>
  link.addEventListener("click", (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    visit(at, steps[at].beat);
  }),
);
addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isTaken = event.altKey || event.ctrlKey || event.metaKey || document.activeElement.matches("input, textarea, .scroller");
  const isAtTheEnd = current + 1 === steps.length && steps[current].beat === steps[current].labels.length;
  if (by && !isTaken && !(by > 0 && isAtTheEnd)) turn(by);
});
for (const button of all(document, "footer button")) {
  button.addEventListener("click", () => {
    document.body.dataset.prints = button.dataset.prints;
    print();
  });
}
addEventListener("afterprint", () => delete document.body.dataset.prints);
addEventListener("resize", () => steps[current].fit());
addEventListener("hashchange", followAddress);
document.body.classList.add("scripted");
one(document, "#screen").hidden = false;
followAddress();
