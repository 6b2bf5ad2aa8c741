// What a page adds to the timeline: menus, the keyboard, and links that lead into it.
const Timeline = (() => {
  const MENUS = ["namespace", "workload", "node"], PLACE = [...MENUS, "pod"];
  const RESIZE_MS = 150; // by then Vega has made room for a picked pod's events

  // Sets what the chart starts from when it is next drawn.
  function preset(spec, values) {
    for (const one of spec.params) {
      const name = one.name.replace("podlife_", "");
      if (name in values) one.value = values[name];
    }
  }

  function keepChoices({ spec, view }) {
    const chosen = (name) => view.signal(`podlife_${name}`), span = chosen("span").start;
    preset(spec, Object.fromEntries([...MENUS, "find", "page"].map((name) => [name, chosen(name)])));
    preset(spec, { pod: [{ lane: chosen("pod").lane?.[0] ?? 0 }], span: span && { x: span.map(Number) } });
  }

  // `wanted` has any of namespace, workload, node and pod. The first pod that fits is picked.
  function narrow({ spec }, wanted) {
    const fits = (place) => PLACE.every((name, index) => !wanted.has(name) || wanted.get(name) === place[index]);
    const lane = Math.max(0, spec.usermeta.places.findIndex(fits));
    preset(spec, Object.fromEntries(MENUS.map((name) => [name, wanted.get(name) ?? ""])));
    preset(spec, { find: wanted.get("pod") ?? "", page: 1, pod: [{ lane }], span: undefined });
  }

  // Each menu offers only what the other two leave.
  function addMenus({ spec, view, drawing }) {
    const form = drawing.querySelector(".vega-bindings");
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
        const names = [...new Set(spec.usermeta.places.filter(fits).map((pod) => pod[place]))].filter(Boolean).sort();
        select.replaceChildren(new Option("(all)", ""), ...names.map((name) => new Option(name, name)));
        select.value = chosen[place];
      });
    }
    offer();
    drawing.prepend(form); // they are shown above the lanes, so Tab should reach them first
  }

  // Tab reaches the pods' names, and Enter or the space bar picks one.
  function addKeys({ drawing }) {
    const NAMES = "text[role=button]";
    const putInReach = () => drawing.querySelectorAll(NAMES).forEach((name) => name.setAttribute("tabindex", 0));
    new MutationObserver(putInReach).observe(drawing.querySelector("svg.marks"), { childList: true, subtree: true });
    putInReach();
    drawing.onkeydown = (event) => {
      if (!event.target.matches(NAMES) || !["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    };
  }

  function showEventsOnPick({ view, drawing }) {
    const events = () => [...drawing.querySelectorAll(".role-mark.mark-text")].at(-1);
    const show = () => events().scrollIntoView({ block: "nearest" });
    view.addEventListener("click", (event, item) => item?.datum?.lane !== undefined && setTimeout(show, RESIZE_MS));
  }

  return {
    is: (chart) => Boolean(chart.spec.usermeta?.places),
    addControls: (chart) => [addMenus, addKeys, showEventsOnPick].forEach((add) => add(chart)),
    keepChoices,
    narrow,
  };
})();
