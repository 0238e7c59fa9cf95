const MAX_SCALE = 4,
  MAX_FIT_SCALE = 1.3,
  MARGIN = 10,
  DRAG_THRESHOLD = 4;

// Pan and zoom for an SVG element, with the mouse, touch or the keyboard. `onChange` gets {x, y, scale}.
export class Viewport {
  #svg;
  #onChange;
  #contentSize = { width: 1, height: 1 };
  #isFitted = true;

  constructor(svg, onChange) {
    [this.#svg, this.#onChange] = [svg, onChange];
    this.transform = { x: 0, y: 0, scale: 1 };
    svg.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const { left, top } = svg.getBoundingClientRect();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.zoom(Math.exp(-pixels / 400), event.clientX - left, event.clientY - top);
      },
      { passive: false },
    );
    svg.addEventListener("pointerdown", (event) => this.#startDrag(event));
    svg.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
      if (!step) return;
      event.preventDefault();
      this.#setTransform({ ...this.transform, x: this.transform.x + step[0], y: this.transform.y + step[1] });
    });
    new ResizeObserver(() => this.#isFitted && this.fit()).observe(svg);
  }

  // Shows all of the content, whose size is {width, height}.
  fit(contentSize = this.#contentSize) {
    this.#contentSize = contentSize;
    const scale = this.#computeFitScale();
    const x = (this.#svg.clientWidth - scale * contentSize.width) / 2;
    this.#setTransform({ x, y: (this.#svg.clientHeight - scale * contentSize.height) / 2, scale });
    this.#isFitted = true;
  }

  // Multiplies the scale by `factor`. The point (centerX, centerY), in pixels, stays in place.
  zoom(factor, centerX = this.#svg.clientWidth / 2, centerY = this.#svg.clientHeight / 2) {
    const { x, y, scale } = this.transform;
    const ratio = Math.min(MAX_SCALE, Math.max(this.#computeFitScale() / 2, scale * factor)) / scale;
    this.#setTransform({
      x: centerX + (x - centerX) * ratio,
      y: centerY + (y - centerY) * ratio,
      scale: scale * ratio,
    });
  }

  #computeFitScale() {
    const [width, height] = [this.#svg.clientWidth, this.#svg.clientHeight].map((size) =>
      Math.max(1, size - 2 * MARGIN),
    );
    return Math.min(MAX_FIT_SCALE, width / this.#contentSize.width, height / this.#contentSize.height);
  }

  #setTransform(transform) {
    [this.transform, this.#isFitted] = [transform, false];
    this.#onChange(transform);
  }

  #startDrag(startEvent) {
    const start = this.transform;
    this.#svg.onpointermove = (event) => {
      const [deltaX, deltaY] = [event.clientX - startEvent.clientX, event.clientY - startEvent.clientY];
      if (!event.buttons) this.#svg.onpointermove = null;
      else if (this.#svg.hasPointerCapture(event.pointerId) || Math.hypot(deltaX, deltaY) > DRAG_THRESHOLD) {
        this.#svg.setPointerCapture(event.pointerId); // This also keeps the drag from ending in a click on a node.
        this.#setTransform({ ...start, x: start.x + deltaX, y: start.y + deltaY });
      }
    };
  }
}
