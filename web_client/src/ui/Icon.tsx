const PATHS = {
  play: "M7 4.5v15L19.5 12z",
  pause: "M8 5v14M16 5v14",
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
  restart: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .3 5",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  check: "m5 13 4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  left: "m14.5 5-7 7 7 7",
  right: "m9.5 5 7 7-7 7",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v6h-6",
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  sound: "M3 9.5v5h4l5 4.5V5L7 9.5zM16 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  mute: "M3 9.5v5h4l5 4.5V5L7 9.5zM16 9.5l5 5M21 9.5l-5 5",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2Q12 12.4 12 13.5M12 17v.1",
  clock: "M3 12a9 9 0 1 0 18 0 9 9 0 0 0-18 0M12 7v5l3 2",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12M9 12a3 3 0 1 0 6 0 3 3 0 0 0-6 0",
  user: "M8 8a4 4 0 1 0 8 0 4 4 0 0 0-8 0M4.5 21a7.5 6 0 0 1 15 0",
  users:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 0 0-7 0M2.5 20a6.5 5.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 15q3.5 1.5 3.5 5",
  bot: "M5 8h14v12H5zM12 8V4M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zM9.5 10v1.5M14.5 10v1.5",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5q0 5 3.5 5M17 6h3.5q0 5-3.5 5M12 15v5M8 20h8",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  chart: "M5 20v-7M12 20V4M19 20V9",
  chat: "M4 5h16v11h-9l-5 4v-4H4z",
  bulb: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 21h4",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  screen: "M3 5h18v12H3zM8 21h8",
};

export type IconName = keyof typeof PATHS;

/** A named icon, or a path of one's own drawn in strokes on a 24 by 24 grid. */
export function Icon(props: { name: IconName } | { path: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={"name" in props ? PATHS[props.name] : props.path} />
    </svg>
  );
}
