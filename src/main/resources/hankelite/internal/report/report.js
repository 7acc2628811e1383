// Draws each element that has a data-chart attribute, which Chart.java writes.
"use strict";

const COLORS = ["#1f66c1", "#e07b1a", "#2a9d78", "#8a56c2", "#c2477f", "#7a6a2b"];
const GREY = "#8793a1";
const FONT = '12px system-ui, "Liberation Sans", sans-serif';

/** Charts with more points than this can be zoomed. */
const CROWDED = 40;

/** Formats a number with enough digits to tell it from one that is `step` away. */
function format(value, step) {
  const size = Math.abs(value);
  if (size < step / 1e6) return "0";
  const needed = step > 0 && size > step ? Math.ceil(Math.log10(size / step)) + 3 : 4;
  const rounded = Number(value.toPrecision(Math.min(15, Math.max(4, needed))));
  return size !== 0 && (size < 1e-3 || size >= 1e15) ? rounded.toExponential() : String(rounded);
}

/** Returns the zone's offset at a time, from pairs of a first time and its offset, in seconds. */
function offsetAt(offsets, seconds) {
  return (offsets.filter(([from]) => from <= seconds).pop() ?? offsets[0])[1];
}

/** Returns the date, the time of day and the offset that a zone's clock shows at a time. */
function onTheWall(offsets, seconds) {
  const offset = offsetAt(offsets, seconds);
  const micros = Math.round((seconds - Math.floor(seconds)) * 1e6);
  const iso = (whole) => new Date(whole * 1000).toISOString().split(/[T.]/);
  const [date, time] = iso(Math.floor(seconds) + Math.floor(micros / 1e6) + offset);
  const fraction = ("." + String(micros % 1e6).padStart(6, "0")).replace(/\.?0*$/, "");
  const shift = (offset < 0 ? "-" : "+") + iso(Math.abs(offset))[1].replace(/:00$/, "");
  return { date, time: time + fraction, offset: offset === 0 ? "UTC" : shift };
}

/** Labels ticks as finely as any of them needs, with the date wherever it changes. */
function dateLabels(offsets, ticks) {
  const walls = ticks.map((tick) => onTheWall(offsets, tick));
  if (walls.every(({ time }) => time === "00:00:00")) return walls.map(({ date }) => date);
  const minutes = walls.every(({ time }) => time.endsWith(":00"));
  return walls.map(({ date, time }, i) =>
    (minutes ? time.slice(0, 5) : time) + (date === walls[i - 1]?.date ? "" : "\n" + date));
}

function style(kind, color) {
  const none = () => null;
  switch (kind) {
    case "LINE": return { stroke: color, width: 1.2, points: { show: false } };
    case "GUIDE": return { stroke: GREY, width: 2, points: { show: false } };
    case "MARKS": return { stroke: color, spanGaps: true, points: { show: true, size: 6, fill: color } };
    case "BOUND": return { stroke: COLORS[0] + "55", width: 1, points: { show: false } };
    case "FADED": return { stroke: GREY, points: { show: true, size: 6 } };
    case "DOTS": return { stroke: color, paths: none, points: { show: true, size: 4, width: 0, fill: color + "88" } };
    case "RING": return { stroke: "#b92f2f", paths: none, points: { show: true, size: 17, width: 2, fill: "#0000" } };
    case "ALARMS": return { stroke: "#b92f2f", paths: none, points: { show: true, size: 6, fill: "#b92f2f" } };
    case "BARS": return { stroke: color, fill: color + "99", width: 0, paths: uPlot.paths.bars({ size: [0.9, 60] }), points: { show: false } };
  }
}

/**
 * Maps an axis's values to numbers of ordinary size, and back. uPlot's search for ticks never ends
 * on values that are tiny, huge or nearly equal.
 */
function mapping(scale, values) {
  if (scale === "LOG") return { to: Math.log10, from: (at) => 10 ** at };
  if (scale !== "LINEAR") return { to: (value) => value, from: (at) => at };
  const low = Math.min(...values);
  const span = Math.max(...values) - low || Math.abs(low) || 1;
  const unit = 10 ** Math.max(-300, Math.floor(Math.log10(span)));
  const origin = Math.trunc(low / unit / 10) * 10 * unit;
  return { to: (value) => (value - origin) / unit, from: (at) => origin + at * unit };
}

/** Returns round numbers between two logarithms, as logarithms. */
function logTicks(low, high) {
  const ticks = [];
  const factors = high - low < 2.2 ? [1, 2, 5] : [1];
  for (let power = Math.floor(low); power <= high; power += Math.ceil((high - low) / 6)) {
    ticks.push(...factors.map((factor) => power + Math.log10(factor)));
  }
  const within = (tick) => tick >= low && tick <= high;
  if (ticks.filter(within).length > 1) return ticks.filter(within);
  const step = 10 ** Math.floor(Math.log10(10 ** high - 10 ** low));
  const first = Math.ceil(10 ** low / step);
  const stride = 10 ** high - 10 ** low > 4 * step ? 3 : 1;
  return [0, 1, 2, 3].map((k) => Math.log10((first + stride * k) * step)).filter(within);
}

function axis(label, scale, map) {
  const options = { label, labelSize: 18, labelFont: FONT, font: FONT, stroke: "#5a6776",
    grid: { stroke: "#edf0f3", width: 1 }, ticks: { show: false } };
  if (scale === "COUNT") {
    options.incrs = Array.from({ length: 14 }, (_, k) => [1, 2, 5].map((n) => n * 10 ** k)).flat();
  }
  if (scale === "LOG") options.splits = (plot, index, low, high) => logTicks(low, high);
  // The step comes from uPlot, since a lone tick has no neighbor to tell it.
  options.values = (plot, ticks, index, space, step) => ticks.map(map.from).map((value) =>
    format(value, scale === "LOG" ? value / 1e6 : map.from(step) - map.from(0)));
  return options;
}

function xAxis(chart, map) {
  if (chart.xScale === "DATE") {
    // Hours and minutes are short, and a narrow chart may have room for no others.
    const space = (plot, index, low, high, width) =>
      high - low > 180 && high - low < 2 * 86400 ? Math.max(45, Math.min(90, width / 5)) : 90;
    return { ...axis(`${chart.xLabel}, ${chart.zone}`, "DATE", map), size: 40, space,
      values: (plot, ticks) => dateLabels(chart.offsets, ticks) };
  }
  // Ticks are round, and so shorter than the ends of the axis.
  const widest = (low, high) => {
    const step = 10 ** Math.floor(Math.log10((map.from(high) - map.from(low)) / 4)) || 1;
    return Math.max(4, ...[low, high].map((at) => format(Math.round(map.from(at) / step) * step, step).length));
  };
  return { ...axis(chart.xLabel, chart.xScale, map), size: 22,
    space: (plot, index, low, high) => 16 + 7 * widest(low, high) };
}

/** Adds a button that undoes zooming, and lets a finger drag as a mouse does. */
function makeZoomable(element, plot) {
  const button = Object.assign(document.createElement("button"), { textContent: "Reset zoom", disabled: true });
  const [all] = plot.data;
  element.classList.add("zoomable");
  // Not from the bottom, which moves when the legend shows a point.
  button.style.top = plot.height + "px";
  element.append(button);
  button.onclick = () => plot.setScale("x", { min: all[0], max: all[all.length - 1] });
  // A tap that comes straight after a swipe may only stop it, and give no click.
  button.onpointerup = (event) => event.pointerType === "touch" && button.click();
  (plot.hooks.setScale ??= []).push(() => {
    button.disabled = plot.scales.x.min <= all[0] && plot.scales.x.max >= all[all.length - 1];
  });

  let start = 0;
  const place = (event) => Math.max(0, Math.min(plot.over.clientWidth, event.clientX - plot.over.getBoundingClientRect().left));
  const select = (left, width) => plot.setSelect({ left, width, top: 0, height: plot.over.clientHeight }, false);
  const onTouch = (type, act) => plot.over.addEventListener(type, (event) => {
    if (event.pointerType === "touch" && event.isPrimary) act(place(event));
  });
  onTouch("pointerdown", (at) => { start = at; });
  onTouch("pointermove", (at) => select(Math.min(start, at), Math.abs(at - start)));
  onTouch("pointercancel", () => select(0, 0));
  onTouch("pointerup", (at) => {
    select(0, 0);
    if (Math.abs(at - start) > 12) {
      plot.setScale("x", { min: plot.posToVal(Math.min(start, at), "x"), max: plot.posToVal(Math.max(start, at), "x") });
    }
  });
}

function padded(plot, low, high) {
  const margin = (high - low) / 14 || 1;
  return [low - margin, high + margin];
}

function draw(element) {
  const chart = JSON.parse(element.dataset.chart);
  const has = (kind) => chart.series.some((series) => series.style === kind);
  const dates = chart.xScale === "DATE";
  const x = mapping(chart.xScale, chart.x);
  const y = mapping(chart.yScale, chart.series.flatMap((series) => series.values).filter((v) => v != null));
  const legend = (map, key) => (plot, at) => at == null ? "" :
    format(map.from(at), map.from(at + (plot.scales[key].max - plot.scales[key].min) / 100) - map.from(at));
  const place = (plot, at, series, index) => {
    if (at == null) return "";
    if (dates) return Object.values(onTheWall(chart.offsets, chart.x[index])).join(" ");
    // Along a line, x is a time or a row, by which a reader looks a point up.
    return has("LINE") && chart.xScale !== "LOG" ? String(Number(chart.x[index].toPrecision(Number.isInteger(chart.x[index]) ? 17 : 15))) : legend(x, "x")(plot, at);
  };
  const size = () => ({ width: element.clientWidth, height: chart.height });
  const lower = 1 + chart.series.findIndex((series) => series.style === "BOUND");
  let colored = 0;
  const plot = new uPlot({
    ...size(),
    tzDate: (seconds) => uPlot.tzDate(new Date((seconds + offsetAt(chart.offsets, seconds)) * 1000), "Etc/UTC"),
    padding: [12, dates ? 40 : 32, 0, 0],
    cursor: { drag: { x: chart.x.length > CROWDED } },
    scales: {
      x: { time: dates, ...(!has("LINE") && { range: padded }) },
      y: has("BARS") ? {} : { range: padded },
    },
    bands: lower > 0 ? [{ series: [lower + 1, lower], fill: COLORS[0] + "22" }] : [],
    axes: [
      xAxis(chart, x),
      { ...axis(chart.yLabel, chart.yScale, y),
        size: (plot, labels) => 16 + 7 * Math.max(3, ...(labels ?? []).map((label) => label.length)) },
    ],
    series: [
      { label: chart.xLabel, value: place },
      ...chart.series.map((series) => ({
        label: series.label,
        value: legend(y, "y"),
        ...style(series.style, /GUIDE|FADED|RING|ALARMS/.test(series.style) ? GREY : COLORS[colored++ % COLORS.length]),
      })),
    ],
  }, [
    chart.x.map(x.to),
    ...chart.series.map(({ values }) => Array(chart.x.length - values.length).fill(null)
      .concat(values.map((value) => value == null ? null : y.to(value)))),
  ], element);
  if (chart.x.length > CROWDED) makeZoomable(element, plot);
  const fit = () => element.clientWidth > 0 && plot.setSize(size());
  new ResizeObserver(fit).observe(element);
  addEventListener("beforeprint", fit);
}

function drawVisible() {
  document.querySelectorAll("[data-chart]:empty").forEach((each) => each.closest("[hidden]") || draw(each));
}

/** Shows one of the panels that Panels.java writes, and marks what chooses it. */
function showPanel(place) {
  document.querySelectorAll("#panels > *").forEach((panel, k) => { panel.hidden = String(k) !== place; });
  document.querySelectorAll(".opens").forEach((button) => button.setAttribute("aria-pressed", button.value === place));
  const choice = document.querySelector("#choice");
  if (choice && choice.value !== place) choice.value = place;
  drawVisible();
}

// No observer runs while a page is laid out for print, so the charts take the paper's width before.
addEventListener("beforeprint", () => document.body.classList.add("printed"));
addEventListener("afterprint", () => document.body.classList.remove("printed"));

showPanel("0");
document.querySelector("#choice")?.addEventListener("change", (event) => showPanel(event.target.value));
document.querySelectorAll(".opens").forEach((button) => button.addEventListener("click", () => {
  showPanel(button.value);
  document.querySelector("#panels").scrollIntoView({ block: "nearest" });
}));

// A drawing that is wider than the screen opens where its sequences start.
document.querySelectorAll(".drawing").forEach((drawing) => {
  const start = drawing.querySelector(".starts")?.getBoundingClientRect();
  const frame = drawing.getBoundingClientRect();
  if (start) drawing.scrollLeft = (start.left + start.right - frame.left - frame.right) / 2;
});
