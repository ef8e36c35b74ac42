// The browser's half of Panel and Chart, in parts.py.

// Show the HTML, report clicks on its buttons, and hand over downloads.
function panel(model, store, el, signal) {
  el.classList.add("panel");
  el.setAttribute("aria-live", "polite");
  const buttons = () => [...el.querySelectorAll("button")];
  const draw = () => {
    const place = buttons().indexOf(document.activeElement); // a keyboard user keeps their place
    el.innerHTML = store.get("content");
    if (place >= 0) {
      const onward = el.closest(".latinlab").querySelector(".next");
      (buttons()[place] ?? buttons()[0] ?? onward)?.focus({ preventScroll: true });
    }
    const widget = el.closest(".latinlab"); // an answer is scrolled into view after a click, not after typing
    if (widget?.matches(":focus-within, :hover") && !document.activeElement.matches(".main input")) {
      requestAnimationFrame(() => el.querySelector(".reveal")?.scrollIntoView({ block: "nearest" }));
    }
  };
  listen(store, "change:content", draw, signal);
  draw();
  el.addEventListener("click", (event) => {
    const { action, value } = event.target.closest("[data-action]")?.dataset ?? {};
    if (action === "image") el.closest(".latinlab").querySelector('[data-title^="Download plot"]').click();
    else if (action === "submit") model.send({ action, value: el.closest(".form").querySelector("input").value });
    else if (action) model.send({ action, value });
  });
  const download = ({ name }, [content]) => {
    if (!el.offsetParent) return; // a view that is out of sight did not ask
    const href = URL.createObjectURL(new Blob([content]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };
  listen(store, "msg:custom", download, signal);
}

// Draw the figure, and report its size, zooms and clicks. plotly.js comes from the kernel, once for the page.
async function chart(model, store, el, signal) {
  el.classList.add("chart");
  const library = await model.widget_manager.get_model(model.get("plotly_id"));
  const source = () => URL.createObjectURL(new Blob([library.get("content")], { type: "text/javascript" }));
  const Plotly = await (window.latinlabPlotly ??= import(source()).then(() => window.Plotly));
  const plot = el.appendChild(document.createElement("div"));
  const tell = (action, value) => store.comm_live && model.send({ action, value: JSON.stringify(value) });
  const draw = () => {
    const { data = [], layout } = JSON.parse(store.get("content") || "{}");
    el.hidden = !layout;
    if (!layout) return Plotly.react(plot, [], {}, options);
    el.style.setProperty("--figure-height", `${layout.meta.height}px`);
    if (el.clientWidth) Object.assign(layout, { width: el.clientWidth, height: el.clientHeight });
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false; // a finger scrolls the page
    Plotly.react(plot, data, layout, options);
  };
  // plotly's own reset would go back to the axes of the first figure drawn here.
  const reset = () => (draw(), tell("zoom", null));
  const home = { name: "Reset view", icon: Plotly.Icons.home, click: reset };
  const buttons = { modeBarButtonsToRemove: ["resetScale2d"], modeBarButtonsToAdd: [home] };
  const options = { ...model.get("options"), ...buttons, doubleClick: false, showTips: false };
  listen(store, "change:content", draw, signal);
  draw();
  plot.on("plotly_doubleclick", () => setTimeout(reset));
  plot.on("plotly_click", ({ points: [{ customdata: value }] }) => {
    if (value != null && value !== "") model.send({ action: "point", value: String(value) });
  });
  plot.on("plotly_relayout", (change) => {
    const [x, y] = [plot.layout.xaxis?.range, plot.layout.yaxis?.range];
    const moved = Object.keys(change).some((name) => /^[xy]axis\.range/.test(name));
    if (moved) tell("zoom", [0, 1].map((end) => [x[end], y[end]]));
  });
  let told, timer;
  const resized = new ResizeObserver(() => {
    const size = [el.clientWidth, el.clientHeight];
    clearTimeout(timer);
    if (!size[0] || String(size) === told) return;
    timer = setTimeout(() => ((told = String(size)), draw(), tell("resize", size)), told ? 80 : 0);
  });
  resized.observe(el);
  signal.addEventListener("abort", () => (resized.disconnect(), Plotly.purge(plot)));
}

function listen(store, event, callback, signal) {
  store.on(event, callback);
  signal.addEventListener("abort", () => store.off(event, callback));
}

// These listen on the window, ahead of JupyterLab and ipywidgets. Every other key is left to Jupyter.
const guards = {
  keydown(event) {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches(".latinlab button")) event.stopPropagation(); // or Enter would edit the cell
    if (event.target.matches(".latinlab .form input")) {
      event.target.closest(".form").querySelector("[data-action=submit]")?.click();
    }
  },
  change(event) {
    if (event.target.matches(".latinlab .form input")) event.stopPropagation(); // leaving it submits nothing
  },
};
if (!window.latinlabGuards) {
  window.latinlabGuards = guards;
  for (const [type, guard] of Object.entries(guards)) window.addEventListener(type, guard, true);
}

export default {
  async render({ model, el }) {
    const removed = new AbortController();
    const store = await model.widget_manager.get_model(model.get("store_id"));
    await (model.get("plotly_id") ? chart : panel)(model, store, el, removed.signal);
    el.closest(".jp-OutputArea")?.querySelectorAll(".latinlab-saved").forEach((copy) => copy.remove());
    return () => removed.abort();
  },
};
