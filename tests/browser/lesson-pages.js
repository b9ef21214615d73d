// Each built-in lesson's page in a real browser. Run it with .ci/lesson-pages.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";

import axe from "axe-core";
import { chromium } from "playwright-core";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const LESSONS = readdirSync(here("../../assets/lessons"));
const SCREENS = {
  phone: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 720 } },
};
const SMALLEST_PIXELS = { chart: 10, diagram: 8.5 };

const folder = mkdtempSync(join(tmpdir(), "oblong-pages-"));
const files = new Map();

function pageOf(lesson) {
  if (!files.has(lesson)) {
    const file = join(folder, `${files.size}.html`);
    const written = promisify(execFile)(process.env.OBLONG, ["lesson", lesson, "-o", file], { cwd: folder });
    files.set(lesson, written.then(() => pathToFileURL(file).href));
  }
  return files.get(lesson);
}

let browser;

// Fails on any request but the one for the page itself, and on anything that the page's policy blocks.
async function visit(page, lesson, use) {
  const [url, troubles] = [await pageOf(lesson), []];
  const listeners = Object.entries({
    request: (request) => {
      if (request.url() !== url && !request.url().startsWith("data:")) troubles.push(`It asked for ${request.url()}`);
    },
    console: (message) => message.type() === "error" && troubles.push(message.text()),
    pageerror: (error) => troubles.push(error.stack),
  });
  listeners.forEach((listener) => page.on(...listener));
  try {
    await page.goto(url);
    await use(page);
    assert.deepEqual(troubles, []);
  } finally {
    listeners.forEach((listener) => page.off(...listener));
  }
}

const newPage = (options) => browser.newPage({ ...options, offline: true });

async function visitAlone(lesson, options, use) {
  const page = await newPage(options);
  await visit(page, lesson, use).finally(() => page.close());
}

async function assertAccessible(page, within = "html") {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found = await page.evaluate(async (within) => {
    const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
    const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    return grave.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
  }, within);
  assert.deepEqual(found, []);
}

// These run in the page.
function addProbes() {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const pixels = (text) => Number(text.getAttribute("font-size")) * text.getScreenCTM().a;
  window.probe = {
    controls: () => shown(".step :is(a, button, input, textarea, summary, [tabindex='0'])"),
    // All that a control could change for the reader.
    state: () =>
      JSON.stringify([
        document.querySelector("main").innerText,
        shown("main svg").map((svg) => svg.innerHTML),
        shown("textarea, .scroller").map((it) => [it.value, it.scrollLeft]),
      ]),
    layout: () => ({
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
      chart: Math.min(99, ...shown(".chart text").map(pixels)),
      diagram: Math.min(99, ...shown(".diagram text").map(pixels)),
    }),
    focused() {
      const it = document.activeElement;
      const atEnd = it.type === "range" && it.valueAsNumber + Number(it.step || 1) / 2 > Number(it.max);
      const key = it.matches("input") ? (atEnd ? "Home" : "End") : it.matches("textarea") ? "x" : it.matches(".scroller") ? "ArrowRight" : "Enter";
      const isOpen = it.matches("details[open] > summary");
      const isIdle = it.matches(".wipe") && !it.closest(".step").querySelector(".sketch .guess-line").getAttribute("d");
      const isNew = !it.wasTried;
      it.wasTried ||= !isIdle;
      const isDue = probe.controls().includes(it) && isNew && !isOpen && !isIdle;
      if (isDue) window.was = probe.state();
      return { id: it.id, html: it.outerHTML.slice(0, 120), key, isDue };
    },
  };
}

// Tabs from the step's heading to Next. Each control on the way is worked, and must change something.
async function workEveryControl(page, isSecondPass = false) {
  await page.locator(".step:not([hidden]) h2").focus();
  for (let presses = 0; ; presses++) {
    assert.ok(presses < 30, "Tab never comes to Next");
    await page.keyboard.press("Tab");
    const control = await page.evaluate(() => probe.focused());
    if (control.id === "next") break;
    if (!control.isDue) continue;
    await page.keyboard.press(control.key);
    const hasChanged = () => probe.state() !== was;
    if (!(await page.evaluate(hasChanged))) {
      await page.waitForFunction(hasChanged).catch(() => assert.fail(`${control.key} does nothing to ${control.html}`));
    }
    // Or the next control would seem to work, whatever it did.
    if (control.html.includes('class="play"')) await page.keyboard.press("Enter");
  }
  // Wipe comes before the controls that give it something to do.
  const hasWipe = await page.evaluate(() => probe.controls().some((it) => it.matches(".wipe")));
  if (hasWipe && !isSecondPass) return workEveryControl(page, true);
  // A slider may have brought up a copy of a control that Tab had already passed.
  const missed = await page.evaluate(() => probe.controls().filter((it) => !it.wasTried && !it.matches("[data-position] *")).map((it) => it.outerHTML));
  assert.deepEqual(missed, []);
}

async function walk(page) {
  await page.evaluate(addProbes);
  await assertAccessible(page);
  const [count, seen] = [await page.locator(".step").count(), []];
  for (let label = ""; label !== "Start again"; ) {
    // Each arrow of a loop comes with the same controls as the last.
    if ((await page.locator("#next").textContent()) === "Next arrow") await page.locator("#next").focus();
    else await workEveryControl(page);
    const now = await page.evaluate(() => ({
      ...probe.layout(),
      step: document.querySelector(".step:not([hidden])").id,
      label: document.querySelector("#next").textContent,
      text: document.querySelector("main").innerText,
    }));
    label = now.label;
    seen.push(now.step);
    assert.equal(now.overflow, 0, `${now.step} is wider than the screen`);
    for (const [kind, least] of Object.entries(SMALLEST_PIXELS)) {
      assert.ok(now[kind] >= least, `${now.step} has a ${kind} with letters of ${now[kind]} pixels`);
    }
    assert.doesNotMatch(now.text, /[{}]|undefined|NaN|no figure/);
    if (label !== "Next arrow") await assertAccessible(page, `#${now.step}`);
    await page.keyboard.press("Enter");
  }
  assert.equal(new Set(seen).size, count);
}

const tabTo = async (page, selector) => {
  for (let presses = 0; presses < 40; presses++) {
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never comes to ${selector}`);
};
const shownText = (page) => page.locator("body").innerText();

describe("lesson pages", { concurrency: 2, timeout: 300_000 }, () => {
  before(async () => (browser = await chromium.launch({ executablePath: process.env.CHROMIUM })));
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  for (const [name, screen] of Object.entries(SCREENS)) {
    test(`on a ${name}`, { concurrency: 1 }, async (t) => {
      const page = await newPage(screen);
      // In opposite orders, so that one goes on while the other waits for a page to be written.
      for (const lesson of screen.isMobile ? LESSONS : [...LESSONS].reverse()) {
        await t.test(lesson, () => visit(page, lesson, walk));
      }
    });
  }

  test("the steps, Back and both ways to print work by keyboard", () =>
    visitAlone("7-an-epidemic", SCREENS.desktop, async (page) => {
      await tabTo(page, "[href='#step-3']");
      await page.keyboard.press("Enter");
      assert.equal(await page.evaluate(() => document.activeElement.textContent), "What happens next?");
      assert.doesNotMatch(await page.locator("main").ariaSnapshot(), /3,037/);
      await page.keyboard.press("ArrowRight");
      assert.match(await page.locator("main").ariaSnapshot(), /img "A chart of Sick.*highest at 3,037 people/);
      await tabTo(page, "#back");
      await page.keyboard.press("Space");
      assert.doesNotMatch(await shownText(page), /3,037/);
      await page.reload();
      assert.match(await shownText(page), /Step 3 of/);

      await page.evaluate(() => (window.print = () => {}));
      const printed = async (part) => {
        await tabTo(page, `button[data-prints=${part}]`);
        await page.keyboard.press("Enter");
        await page.emulateMedia({ media: "print" });
        const text = await shownText(page);
        await page.emulateMedia({ media: "screen" });
        return [/Draw the rest/.test(text), /It peaks at 3,037/.test(text), /Next step/.test(text)];
      };
      assert.deepEqual(await printed("worksheet"), [true, false, false]);
      assert.deepEqual(await printed("key"), [false, true, false]);
    }));

  test("a guess is drawn with a finger, and set beside the truth", () =>
    visitAlone(here("markup"), SCREENS.phone, async (page) => {
      const chart = page.locator("#screen .sketch");
      await chart.evaluate((figure) => figure.scrollIntoView({ block: "center" }));
      const box = await chart.locator("svg").boundingBox();
      const [left, right, , bottom] = (await chart.getAttribute("data-plot")).split(" ").map((it) => (it * box.width) / 360);
      const session = await page.context().newCDPSession(page);
      const touch = (type, share) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: share ? [{ x: box.x + left + share * (right - left), y: box.y + bottom + 2 }] : [] });
      await touch("touchStart", 0.25);
      for (const share of [0.5, 0.75, 1]) await touch("touchMove", share);
      await touch("touchEnd");
      await page.locator("#next").tap();
      await page.locator("table").waitFor();
      // Along the foot of the chart, where three litres a day for ten days make thirty.
      assert.match(await page.locator("tbody tr").last().innerText(), /10\s+0 <q>litres<\/q>\s+30 <q>litres/);
      await page.locator(".slider input").press("Home");
      assert.match(await shownText(page), /It ends at<\/a> 10\./);
      await page.locator(".cursor input").press("ArrowRight");
      assert.match(await page.locator(".cursor input").getAttribute("aria-valuetext"), /day 1\..*Before<\/em> 2 .*After<\/em>.* 1 <q>/i);
    }));

  test("markup in names and sentences stays text", () =>
    visitAlone(here("markup"), SCREENS.desktop, async (page) => {
      await page.keyboard.press("ArrowRight");
      await page.locator(".cursor input").press("End");
      assert.equal(await page.title(), "</title><script>document.title = 'ran'</script>");
      const text = await shownText(page);
      for (const words of ["<img src='picture.png' alt=''> &amp; <!-- more", "<marquee>Fill", "</template></style><iframe", "<em>Before</em>", "</svg><hr>"]) {
        assert.ok(text.includes(words), words);
      }
      assert.match(await page.locator(".diagram svg:visible").textContent(), /<i>tub<\/i>/);
      assert.equal(await page.locator("i, s, u, q, em, hr, img, iframe, marquee, main a, [onfocus]").count(), 0);
      assert.equal(await page.locator("script").count(), 1);
    }));

  test("with no scripts it is the worksheet and its key", () =>
    visitAlone("7-an-epidemic", { ...SCREENS.phone, javaScriptEnabled: false }, async (page) => {
      assert.match(await shownText(page), /Draw the rest[^]*Answer key[^]*It peaks at 3,037/);
    }));
});
