// Swaps each chart's still picture for the live chart, fitted to the page. Where that fails, the picture stays.
(async () => {
  const NARROW = 640, NARROWEST_PLOT = 160, LABEL_LINE = 18, ERRORS_ONLY = 1;

  function walk(node, visit) {
    if (node === null || typeof node !== "object") return;
    visit(node);
    for (const [key, child] of Object.entries(node)) if (key !== "datasets" && key !== "values") walk(child, visit);
  }

  // On a small screen, panels stand one above the other, and so do a lane's label and its bar.
  function fitted(original, room, plot) {
    const spec = structuredClone(original), narrow = room < NARROW, config = spec.config;
    if (!config?.view?.continuousWidth) return spec;
    const full = config.view.continuousWidth;
    config.view.continuousWidth = plot;
    walk(spec, (node) => {
      if (node.width > 1) node.width = narrow ? Math.min(plot, 2 * node.width) : (node.width * plot) / full;
      if (!narrow) return;
      if (node.name === "podlife_narrow") node.value = true;
      if (node.hconcat) (node.vconcat = node.hconcat), delete node.hconcat;
      if (node.height?.step) node.height.step += node.description === "text" ? 0 : LABEL_LINE;
      if (node.columns > 2) node.columns = 2;
      if (node.tickCount > 4) node.tickCount = 4;
      if (node.labelLimit) node.labelLimit = room - 60;
    });
    if (narrow) {
      config.view.step += LABEL_LINE;
      config.header = { ...config.header, labelLimit: plot };
      const above = { labelAlign: "left", labelPadding: -2, labelOffset: -16, labelLimit: plot };
      config.axisYDiscrete = { ...config.axisYDiscrete, ...above };
    }
    return spec;
  }

  async function draw(chart) {
    const { figure, drawing, spec } = chart, room = (chart.room = drawing.clientWidth);
    let plot = room < NARROW ? room - 60 : spec.config?.view?.continuousWidth;
    try {
      for (let tries = 4; tries--; ) {
        chart.finalize?.();
        const options = { renderer: "svg", actions: false, logLevel: ERRORS_ONLY };
        const { view, finalize } = await vegaEmbed(drawing, fitted(spec, room, plot), options);
        Object.assign(chart, { view, finalize });
        const excess = drawing.querySelector("svg.marks").getAttribute("width") - room;
        if (excess <= 0 || !(plot > NARROWEST_PLOT)) break;
        plot = Math.max(NARROWEST_PLOT, plot - 1.2 * excess - 2);
      }
      if (Timeline.is(chart)) Timeline.addControls(chart);
      figure.classList.add("drawn");
    } catch (error) {
      drawing.replaceChildren();
      figure.classList.remove("drawn");
      console.error(error);
    }
  }

  const charts = [...document.querySelectorAll("figure.chart")].map((figure) => ({
    figure,
    drawing: figure.querySelector(".drawing"),
    spec: JSON.parse(figure.querySelector("script").textContent),
  }));
  const timeline = charts.find(Timeline.is);

  async function drawAll() {
    for (const chart of charts.filter((one) => one.room !== one.drawing.clientWidth)) {
      if (Timeline.is(chart) && chart.view) Timeline.keepChoices(chart);
      await draw(chart);
    }
  }

  // The address may name a card, or the pods to narrow the timeline to. Drawing moves both, so this comes after it.
  async function followAddress() {
    const [name, query] = location.hash.slice(1).split("?"), target = document.getElementById(name);
    if (name === "timeline" && timeline) {
      Timeline.narrow(timeline, new URLSearchParams(query));
      await draw(timeline);
      timeline.drawing.scrollIntoView();
    } else if (target) {
      if (target.matches(".pk-card")) target.querySelector("details").open = true;
      target.scrollIntoView();
    }
  }

  // One job at a time. `data-charts` says that none is left.
  let work = Promise.resolve(), waiting;
  function queue(job) {
    delete document.body.dataset.charts;
    const mine = (work = work.then(job).catch(console.error));
    mine.then(() => mine === work && (document.body.dataset.charts = "done"));
  }
  queue(drawAll);
  // After Back or a reload, the browser returns to where the reader was, which a jump to a card would undo.
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate" || location.hash.startsWith("#timeline?")) queue(followAddress);
  addEventListener("hashchange", () => queue(followAddress));
  // A second click on one link changes no address.
  addEventListener("click", (event) => event.target.closest("a")?.href === location.href && queue(followAddress));
  addEventListener("resize", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => queue(drawAll), 150);
  });
})();
