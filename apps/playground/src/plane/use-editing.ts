import { useRef } from 'preact/hooks';
import { EXTENT, snap, type Placement, type Point } from '../points/points.js';
import type { Store } from '../state/settings.js';

/** What a press on empty space does: nothing, or add a point of this class. `erase` deletes. */
export type Tool = 'move' | 'erase' | number;

export interface Selection {
  readonly selected?: Point;
  readonly select: (id: number | undefined) => void;
}

type Position = Pick<PointerEvent, 'clientX' | 'clientY'>;

const REACH_PX = { mouse: 12, touch: 22 };
const KEY_STEP = 0.1;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

interface Handlers {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onLostPointerCapture(): void;
  onTouchStart(event: TouchEvent): void;
  onClick(event: MouseEvent): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** The canvas's handlers for adding, moving and deleting points by mouse, touch and keyboard. */
export function useEditing(
  canvas: { readonly current: HTMLCanvasElement | null },
  props: Store & Selection & { points: readonly Point[]; tool: Tool },
): Handlers {
  const { settings, update, points, selected, select, tool } = props;
  const gesture = useRef<{ onPoint?: boolean; held?: Point; dx: number; dy: number }>({
    dx: 0,
    dy: 0,
  });
  const place = (id: number, at: Placement | null): void =>
    update({ edits: { ...settings.edits, [id]: at } });

  function add(x: number, y: number, label: number): void {
    const id = Math.max(settings.size, (points.at(-1)?.id ?? 0) + 1);
    place(id, [snap(x), snap(y), label]);
    select(id);
  }

  function locate({ clientX, clientY }: Position): { x: number; y: number; perPixel: number } {
    const { left, top, width } = canvas.current!.getBoundingClientRect();
    const perPixel = (2 * EXTENT) / width;
    return {
      x: (clientX - left) * perPixel - EXTENT,
      y: EXTENT - (clientY - top) * perPixel,
      perPixel,
    };
  }

  function pointAt(position: Position, reach: number): Point | undefined {
    const { x, y, perPixel } = locate(position);
    let [nearest, least]: [Point | undefined, number] = [undefined, reach * perPixel];
    for (const point of points) {
      const distance = Math.hypot(point.x - x, point.y - y);
      if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      const point = pointAt(event, event.pointerType === 'touch' ? REACH_PX.touch : REACH_PX.mouse);
      const { x, y } = locate(event);
      gesture.current = { onPoint: !!point, dx: (point?.x ?? x) - x, dy: (point?.y ?? y) - y };
      if (!point) return;
      if (tool === 'erase') return place(point.id, null);
      gesture.current.held = point;
      canvas.current!.setPointerCapture(event.pointerId);
      select(point.id);
    },
    onPointerMove(event) {
      const { held, dx, dy } = gesture.current;
      const { x, y } = locate(event);
      if (held) return place(held.id, [snap(x + dx), snap(y + dy), held.label]);
      const overPoint = tool === 'erase' ? 'pointer' : 'grab';
      const overSpace = typeof tool === 'number' ? 'crosshair' : 'default';
      canvas.current!.style.cursor = pointAt(event, REACH_PX.mouse) ? overPoint : overSpace;
    },
    onLostPointerCapture: () => void (gesture.current.held = undefined),
    // A finger on a point drags it; anywhere else it scrolls the page.
    onTouchStart: (event) => void (gesture.current.onPoint && event.preventDefault()),
    onClick(event) {
      if (gesture.current.onPoint) return;
      const { x, y } = locate(event);
      if (typeof tool === 'number') add(x, y, tool);
      else select(undefined);
    },
    onKeyDown(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
      if (key === 'n' || key === 'p') {
        const at = selected ? points.indexOf(selected) + (key === 'n' ? 1 : -1) : 0;
        select(points.at(at % points.length)?.id);
      } else if (key === 'enter') add(0, 0, typeof tool === 'number' ? tool : 0);
      else if (key === 'escape') select(undefined);
      else if (selected && (key === 'delete' || key === 'backspace')) place(selected.id, null);
      else if (selected && arrow) {
        const { id, x, y, label } = selected;
        place(id, [snap(x + KEY_STEP * arrow[0]), snap(y + KEY_STEP * arrow[1]), label]);
      } else return;
      event.preventDefault();
    },
  };
}
