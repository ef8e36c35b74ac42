// The browser's half of Panel: show its HTML, report clicks on its buttons, and hand over downloads.
export default {
  render({ model, el }) {
    el.className += " mathjax_ignore tex2jax_ignore";
    el.setAttribute("aria-live", "polite");
    el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter for itself
    const buttons = () => [...el.querySelectorAll("button")];
    const draw = () => {
      const place = buttons().indexOf(document.activeElement); // a keyboard user keeps their place
      el.innerHTML = model.get("html");
      if (place >= 0) (buttons()[place] ?? buttons()[0])?.focus({ preventScroll: true });
    };
    model.on("change:html", () => {
      draw();
      el.querySelector(".reveal")?.scrollIntoView({ block: "nearest" });
    });
    draw();
    el.addEventListener("click", (event) => {
      const { action, value } = event.target.closest("[data-action]")?.dataset ?? {};
      if (action === "image") el.closest(".latinlab").querySelector('[data-title^="Download plot"]').click();
      else if (action) model.send({ action, value });
    });
    model.on("msg:custom", ({ name }, [content]) => {
      if (!el.offsetParent) return; // a view that is out of sight did not ask
      const href = URL.createObjectURL(new Blob([content]));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    });
  },
};
