// Adds a readout, zooming, hiding of runs and saving to the charts that src/reports/plot draws.
// It only moves what is drawn already, and writes a run's words through textContent alone.
'use strict';

const SVG = 'http://www.w3.org/2000/svg';
const LEAST_DRAG = 6; // pixels
const SHORTEST_VIEW_S = 2;
const TICK_PIXELS = 80;
const TICK_STEPS_S = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 10800, 21600, 43200, 86400];

const all = (parent, selector) => Array.from(parent.querySelectorAll(selector));
const clamp = (number, low, high) => Math.max(low, Math.min(number, high));

function add(parent, name, attributes = {}, text = '') {
  const element = document.createElementNS(parent.namespaceURI, name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  element.textContent = text;
  return parent.appendChild(element);
}

function elapsedWords(seconds) {
  const whole = Math.round(Math.abs(seconds));
  const two = (number) => String(Math.floor(number)).padStart(2, '0');
  const minutes = whole < 3600 ? Math.floor(whole / 60) : `${Math.floor(whole / 3600)}:${two(whole / 60 % 60)}`;
  return `${seconds < 0 && whole ? '-' : ''}${minutes}:${two(whole % 60)}`;
}

// `start` is the board's own date and time, in seconds as if it were UTC.
const dateWords = (start, seconds) => new Date((start + seconds) * 1000).toISOString().slice(0, 19).replace('T', ' ');

function readRun(element) {
  return {
    name: element.dataset.name,
    times: element.dataset.times.split(' ').map(Number),
    reach: Number(element.dataset.reach),
    lines: all(element, 'data').map((line) => ({name: line.dataset.name, values: line.value.split(' ')})),
    hidden: false,
  };
}

// The number of the run's point at that time, or -1 in a gap.
function pointAt(run, seconds) {
  const distance = (index) => Math.abs(run.times[index] - seconds);
  const nearest = run.times.reduce((best, _, index) => (distance(index) < distance(best) ? index : best), 0);
  return distance(nearest) <= run.reach ? nearest : -1;
}

// One drawing of a figure. There is a wide one, and a narrow one for phones.
class Drawing {
  constructor(svg) {
    const numbers = svg.dataset.axis.split(' ').map(Number);
    [this.left, this.right, this.top, this.bottom, this.from, this.to] = numbers;
    this.svg = svg;
    this.start = svg.dataset.start ? Number(svg.dataset.start) : null;
    this.view = {from: this.from, to: this.to};

    const clip = add(svg, 'clipPath', {id: `${svg.classList[1]}-panels`});
    add(clip, 'rect', {x: this.left - 1, width: this.right - this.left + 2, height: '100%'});
    all(svg, '.timed').forEach((group) => group.setAttribute('clip-path', `url(#${clip.id})`));
    all(svg, '.timed > path').forEach((path) => path.setAttribute('vector-effect', 'non-scaling-stroke'));
    this.zoomedTicks = add(svg, 'g');
    this.marker = add(svg, 'rect', {class: 'marker off', y: this.top, height: this.bottom - this.top});
  }

  xAt(seconds, view = this.view) {
    return this.left + (seconds - view.from) / (view.to - view.from) * (this.right - this.left);
  }

  secondsAt(x, view = this.view) {
    return view.from + (x - this.left) / (this.right - this.left) * (view.to - view.from);
  }

  // Null outside the panels' height.
  pointerX(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return point.y < this.top || point.y > this.bottom ? null : clamp(point.x, this.left, this.right);
  }

  mark(fromX, toX) {
    this.marker.setAttribute('x', Math.min(fromX, toX));
    this.marker.setAttribute('width', Math.max(Math.abs(toX - fromX), 0.5));
    this.marker.classList.remove('off');
  }

  unmark() {
    this.marker.classList.add('off');
  }

  drawTicks() {
    const least = TICK_PIXELS * (this.view.to - this.view.from) / (this.right - this.left);
    const step = TICK_STEPS_S.find((seconds) => seconds >= least) || 86400 * Math.ceil(least / 86400);
    const dated = this.svg.querySelector('.ticks.dated') && this.start !== null;
    const origin = dated ? -(this.start % step) : 0;
    const [first, last] = step >= 86400 ? [5, 10] : [11, step >= 60 ? 16 : 19];
    for (let at = origin + Math.ceil((this.view.from - origin) / step) * step; at <= this.view.to; at += step) {
      const x = this.xAt(at);
      const words = dated ? dateWords(this.start, at).slice(first, last) : elapsedWords(at);
      add(this.zoomedTicks, 'path', {class: 'axis', d: `M${x} ${this.bottom}v4`});
      add(this.zoomedTicks, 'text',
        {class: 'small', x: Math.min(x, this.right - 10), y: this.bottom + 17, 'text-anchor': 'middle'}, words);
    }
  }

  // Null shows the whole run again.
  zoom(view) {
    const whole = {from: this.from, to: this.to};
    this.view = view || whole;
    const scale = (this.to - this.from) / (this.view.to - this.view.from);
    const moved = (x) => this.xAt(this.secondsAt(x, whole));
    all(this.svg, '.timed > *').forEach((shape) => {
      shape.setAttribute('transform', `matrix(${scale} 0 0 1 ${moved(0)} 0)`);
    });
    all(this.svg, 'pattern').forEach((pattern) => pattern.setAttribute('patternTransform', `scale(${1 / scale} 1)`));
    all(this.svg, '.pinned').forEach((group) => {
      const x = Number(group.dataset.x);
      group.setAttribute('transform', `translate(${moved(x) - x} 0)`);
      group.classList.toggle('off', moved(x) < this.left - 1 || moved(x) > this.right + 1);
    });
    all(this.svg, '.ticks').forEach((ticks) => ticks.classList.toggle('off', Boolean(view)));
    this.zoomedTicks.textContent = '';
    if (view) this.drawTicks();
  }
}

function savePng(svg) {
  const copy = svg.cloneNode(true);
  all(copy, '.off').forEach((element) => element.remove());
  copy.appendChild(document.createElementNS(SVG, 'style')).textContent = document.querySelector('#plot-style').textContent;
  const image = new Image();
  image.onload = () => {
    const canvas = document.createElement('canvas');
    canvas.width = svg.width.baseVal.value * svg.dataset.scale;
    canvas.height = svg.height.baseVal.value * svg.dataset.scale;
    canvas.getContext('2d').drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((png) => {
      const link = document.createElement('a');
      link.download = `${svg.dataset.file.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'chart'}.png`;
      link.href = URL.createObjectURL(png);
      link.click();
    });
  };
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

function addButton(tools, words, act) {
  const button = add(tools, 'button', {type: 'button'}, words);
  button.addEventListener('click', act);
  return button;
}

// The charts against time, whose drawings zoom together.
class Figure {
  constructor(element, tools) {
    this.element = element;
    this.runs = all(element, '.readings').map(readRun);
    this.drawings = all(element, 'svg[data-axis]').map((svg) => new Drawing(svg));
    this.readout = add(element, 'div', {class: 'readout', hidden: ''});
    element.classList.add('live');
    add(tools, 'span', {}, `Point to read values, and drag to zoom.${this.runs.length > 1 ? ' Click a run\'s name to hide it.' : ''}`);
    this.reset = addButton(tools, 'Show all', () => this.zoom(null));
    this.reset.hidden = true;
    this.drawings.forEach((drawing) => this.listen(drawing));
  }

  zoom(view) {
    this.drawings.forEach((drawing) => drawing.zoom(view));
    this.reset.hidden = !view;
  }

  toggle(number) {
    const run = this.runs[number];
    run.hidden = !run.hidden;
    all(this.element, `[data-run="${number}"]`).forEach((group) => group.classList.toggle('off', run.hidden));
    all(this.element, `.entry[data-run="${number}"]`).forEach((entry) => entry.setAttribute('aria-pressed', !run.hidden));
  }

  fillReadout(drawing, seconds) {
    const runs = this.runs.filter((run) => !run.hidden);
    const points = runs.map((run) => pointAt(run, seconds));
    const at = runs.length === 1 && points[0] >= 0 ? runs[0].times[points[0]] : seconds;
    this.readout.textContent = '';
    add(this.readout, 'b', {}, elapsedWords(at) + (drawing.start === null ? '' : `, ${dateWords(drawing.start, at)}`));
    const table = add(this.readout, 'table');
    const addRow = (tag, cells) => {
      const row = add(table, 'tr');
      cells.forEach((text, column) => add(row, tag, column ? {} : {class: 'words'}, text));
    };
    if (this.runs.length > 1) addRow('th', ['', ...runs.map((run) => run.name)]);
    new Set(runs.flatMap((run) => run.lines.map((line) => line.name))).forEach((name) => {
      addRow('td', [name, ...runs.map((run, index) => {
        const line = run.lines.find((other) => other.name === name);
        return (line && line.values[points[index]] || '\u2013').replace(/_/g, ' ');
      })]);
    });
  }

  showReadout(drawing, x, event) {
    const gap = 16;
    this.fillReadout(drawing, drawing.secondsAt(x));
    this.readout.hidden = false;
    const frame = this.element.getBoundingClientRect();
    const {offsetWidth: width, offsetHeight: height} = this.readout;
    const pointer = event.clientX - frame.left;
    const left = pointer < frame.width / 2 ? pointer + gap : pointer - gap - width;
    const above = event.clientY > height + gap;
    this.readout.style.left = `${clamp(left, gap, frame.width - width - gap)}px`;
    this.readout.style.top = `${event.clientY - frame.top + (above ? -height - gap : gap)}px`;
  }

  listen(drawing) {
    const svg = drawing.svg;
    let dragFrom = null, x = null;
    const leave = () => {
      dragFrom = null;
      drawing.unmark();
      this.readout.hidden = true;
    };
    const follow = (event) => {
      const now = drawing.pointerX(event);
      if (now === null && dragFrom === null) return leave();
      x = now === null ? x : now;
      drawing.mark(dragFrom === null ? x : dragFrom, x);
      return this.showReadout(drawing, x, event);
    };
    svg.addEventListener('pointermove', follow);
    svg.addEventListener('pointerdown', (event) => {
      dragFrom = event.button ? null : drawing.pointerX(event);
      if (dragFrom !== null) svg.setPointerCapture(event.pointerId);
      follow(event);
    });
    svg.addEventListener('pointerup', () => {
      if (dragFrom !== null && Math.abs(x - dragFrom) >= LEAST_DRAG) {
        const [from, to] = [Math.min(x, dragFrom), Math.max(x, dragFrom)].map((end) => drawing.secondsAt(end));
        this.zoom({from, to: Math.max(to, from + SHORTEST_VIEW_S)});
        leave();
      }
      dragFrom = null;
    });
    svg.addEventListener('pointercancel', leave);
    // A finger leaves as it lifts, and what it pointed at should stay readable.
    svg.addEventListener('pointerleave', (event) => event.pointerType === 'touch' || leave());
    svg.addEventListener('dblclick', () => this.zoom(null));

    all(svg, '.entry').forEach((entry) => {
      Object.entries({role: 'button', tabindex: 0, 'aria-pressed': true}).forEach((pair) => entry.setAttribute(...pair));
      entry.addEventListener('click', () => this.toggle(entry.dataset.run));
      entry.addEventListener('keydown', (event) => event.key === 'Enter' && this.toggle(entry.dataset.run));
    });
  }
}

all(document, 'figure.chart').forEach((element) => {
  const tools = add(element, 'div', {class: 'tools key'});
  if (element.querySelector('svg[data-axis]')) new Figure(element, tools);
  addButton(tools, 'Save as PNG', () => savePng(element.querySelector('svg')));
});
