export const STYLE = `
@page { margin: 16mm; }
body { margin: 0; font: 14px/1.45 system-ui, sans-serif; color: #1b2226; background: #fff; overflow-wrap: anywhere; }
main { max-width: 900px; margin: auto; padding: 24px; }
h1 { margin: 0; font-size: 26px; }
h2 { margin: 32px 0 8px; font-size: 19px; break-after: avoid; }
h3 { margin: 0; font-size: 15px; }
p { margin: 6px 0; }
b { padding: 1px 6px; border: 1px solid; border-radius: 4px; }
blockquote { margin: 8px 0; padding: 4px 12px; border-left: 3px solid #586268; white-space: pre-wrap; }
.lead { font-size: 16px; }
.pair { padding: 16px 0; border-top: 1px solid #c6c9c7; break-inside: avoid; }
.two { display: grid; grid-template-columns: 1fr 1fr; gap: 10px 20px; }
.legend, figcaption { font-size: 12px; color: #586268; }
figure { margin: 0; text-align: center; }
.whole, .close { display: block; width: 100%; max-height: 300px; overflow: visible; }
.close { max-height: 220px; }
.store { position: absolute; width: 0; height: 0; }
rect { fill: none; stroke: #d55e00; stroke-width: 2.5; vector-effect: non-scaling-stroke; }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th, td { padding: 5px 12px 5px 0; border-top: 1px solid #e0e1de; text-align: left; vertical-align: top; }
thead th { overflow-wrap: normal; }
tbody th { font-weight: 400; }
@media print { main { padding: 0; } }
`;
