// Swaps each chart's still picture for the live chart, fitted to the page. Where that fails, the picture stays.
(async () => {
  const NARROW = 640, NARROWEST_PLOT = 160, LABEL_LINE = 18, ERRORS_ONLY = 1;
  const MENUS = ["namespace", "workload", "node"];
  const KEPT = [...MENUS, "find", "page"].map((name) => `podlife_${name}`);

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
      const above = { labelAlign: "left", labelPadding: -2, labelOffset: -16, labelLimit: plot };
      config.axisYDiscrete = { ...config.axisYDiscrete, ...above };
    }
    return spec;
  }

  // Each of the timeline's menus offers only what the other two leave.
  function addMenus(view, spec, form) {
    const pods = spec.usermeta.places;
    const selects = MENUS.map((name) => {
      const select = Object.assign(document.createElement("select"), { name: `podlife_${name}` });
      const label = document.createElement("label");
      label.append(name[0].toUpperCase() + name.slice(1), select);
      form.lastElementChild.previousElementSibling.before(label);
      select.onchange = () => (view.signal(select.name, select.value).runAsync(), offer());
      return select;
    });
    function offer() {
      const chosen = selects.map((select) => view.signal(select.name));
      selects.forEach((select, place) => {
        const fits = (pod) => chosen.every((name, other) => other === place || !name || name === pod[other]);
        const names = [...new Set(pods.filter(fits).map((pod) => pod[place]))].filter(Boolean).sort();
        select.replaceChildren(new Option("(all)", ""), ...names.map((name) => new Option(name, name)));
        select.value = chosen[place];
      });
    }
    offer();
  }

  async function draw(chart) {
    const { figure, drawing, spec } = chart, room = (chart.room = drawing.clientWidth);
    for (const one of spec.params ?? []) if (chart.view && KEPT.includes(one.name)) one.value = chart.view.signal(one.name);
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
      if (spec.usermeta?.places) addMenus(chart.view, spec, drawing.querySelector(".vega-bindings"));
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
  async function drawAll() {
    delete document.body.dataset.charts;
    for (const chart of charts) if (chart.room !== chart.drawing.clientWidth) await draw(chart);
    document.body.dataset.charts = "done";
  }
  let work = drawAll(), waiting;
  addEventListener("resize", () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => (work = work.then(drawAll)), 150);
  });
})();
