import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A ref for an element, and that element's size in pixels as it changes. */
export function useBox<Kind extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<Kind>(null);
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current as Kind;
    const measure = () => {
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, width, height };
}
