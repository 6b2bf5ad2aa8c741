// Swaps each chart's still picture for the live chart. Where that fails, the picture stays.
(async () => {
  const NARROWEST_PLOT = 220;
  for (const figure of document.querySelectorAll("figure.chart")) {
    const drawing = figure.querySelector(".drawing");
    const spec = JSON.parse(figure.querySelector("script").textContent);
    const draw = () => vegaEmbed(drawing, spec, { renderer: "svg", actions: false });
    try {
      const first = await draw();
      const excess = drawing.scrollWidth - drawing.clientWidth;
      const view = spec.config?.view;
      if (excess > 0 && view?.continuousWidth) {
        first.finalize();
        view.continuousWidth = Math.max(NARROWEST_PLOT, view.continuousWidth - excess);
        if (drawing.clientWidth < 640 && spec.config.legend) spec.config.legend.columns = 2;
        await draw();
      }
      figure.classList.add("drawn");
    } catch (error) {
      drawing.replaceChildren();
      console.error(error);
    }
  }
  document.body.dataset.charts = "done";
})();
