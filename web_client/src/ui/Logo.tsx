export function Logo() {
  return (
    <svg width="32" height="32" viewBox="0 0 32 32" aria-hidden="true">
      <path
        d="M3 10h5M1.5 16h5M3 22h2"
        stroke="#d9a02b"
        stroke-width="2.5"
        stroke-linecap="round"
      />
      <g transform="rotate(10 19 16)">
        <rect x="9.5" y="3" width="19" height="26" rx="4" fill="#c43e1c" />
        <path d="m19 9 5.5 7-5.5 7-5.5-7z" fill="#fffaf0" />
      </g>
    </svg>
  );
}
