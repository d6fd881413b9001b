import { useEffect, useState, type PointerEvent } from 'react';

const EDGE_PX = 40;
const SCROLL_PX_PER_FRAME = 8;

interface Grip {
  row: HTMLElement;
  from: number;
  startY: number;
}

/** Drags rows of one height by their handles, with a finger too, which HTML's own dragging lacks. */
export function useRowDrag(count: number, onDrop: (from: number, to: number) => void) {
  const [grip, setGrip] = useState<Grip & { startScroll: number }>();
  const [pointerY, setPointerY] = useState(0);
  const [scrollTop, setScrollTop] = useState(0);
  const panelOf = (row: HTMLElement) => row.closest('[role=tabpanel]') ?? row;

  useEffect(() => {
    if (!grip) return undefined;
    const panel = panelOf(grip.row);
    let frame = requestAnimationFrame(function scrollAtEdges() {
      const { top, bottom } = panel.getBoundingClientRect();
      if (pointerY < top + EDGE_PX) panel.scrollTop -= SCROLL_PX_PER_FRAME;
      if (pointerY > Math.min(bottom, innerHeight) - EDGE_PX)
        panel.scrollTop += SCROLL_PX_PER_FRAME;
      setScrollTop(panel.scrollTop);
      frame = requestAnimationFrame(scrollAtEdges);
    });
    return () => cancelAnimationFrame(frame);
  }, [grip, pointerY]);

  const { from = 0, startY = 0, startScroll = 0 } = grip ?? {};
  const height = grip?.row.offsetHeight ?? 1;
  const moved = grip ? pointerY - startY + scrollTop - startScroll : 0;
  const offset = Math.min(Math.max(moved, -from * height), (count - 1 - from) * height);
  const to = from + Math.round(offset / height);

  function shiftOf(index: number) {
    if (index === from) return offset;
    if (index > from && index <= to) return -height;
    return index < from && index >= to ? height : 0;
  }

  return {
    rowProps: (index: number) =>
      grip && { 'data-dragged': index === from, style: { translate: `0 ${shiftOf(index)}px` } },
    handleProps: (index: number) => ({
      onPointerDown({ currentTarget, pointerId, clientY, button }: PointerEvent) {
        const row = currentTarget.closest('li');
        if (!row || button !== 0) return;
        currentTarget.setPointerCapture(pointerId);
        setGrip({ row, from: index, startY: clientY, startScroll: panelOf(row).scrollTop });
        setScrollTop(panelOf(row).scrollTop);
        setPointerY(clientY);
      },
      onPointerMove: ({ clientY }: PointerEvent) => grip && setPointerY(clientY),
      onPointerUp() {
        if (grip && to !== from) onDrop(from, to);
        setGrip(undefined);
      },
      onPointerCancel: () => setGrip(undefined),
    }),
  };
}
