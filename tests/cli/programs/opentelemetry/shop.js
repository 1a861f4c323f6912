// Two services that report through OpenTelemetry's SDK, each in batches of its own. The stock of one
// warehouse is slow to look up. The times are made up, so that a busy machine changes nothing.
//
// Usage: node shop.js proto|http|grpc REQUESTS. The exporter takes its settings from OTEL_*.

const { ROOT_CONTEXT, SpanKind, trace } = require("@opentelemetry/api");
const { resourceFromAttributes } = require("@opentelemetry/resources");
const { BasicTracerProvider, BatchSpanProcessor } = require("@opentelemetry/sdk-trace-base");
const { OTLPTraceExporter } = require(`@opentelemetry/exporter-trace-otlp-${process.argv[2]}`);

function startService(name) {
  return new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": name }),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter(), { maxQueueSize: 100000 })],
  });
}

function startSpan(service, name, kind, startTime, parent, attributes) {
  const context = parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
  return service.getTracer("shop").startSpan(name, { kind, startTime, attributes }, context);
}

let seed = 1;
function vary(milliseconds) {
  seed = (seed * 48271) % 2147483647;
  return milliseconds * (0.8 + (0.4 * seed) / 2147483647);
}

const web = startService("web");
const stock = startService("stock");
const count = Number(process.argv[3]);
const first = Date.now() - 100 * count;

for (let number = 0; number < count; number++) {
  const warehouse = number % 13 === 5 ? "oslo" : ["rome", "lyon", "bern"][number % 3];
  const start = first + 100 * number;
  const looked = start + 3 + vary(warehouse === "oslo" ? 200 : 10);
  const rendered = looked + 1 + vary(5);

  const root = startSpan(web, "GET /cart", SpanKind.SERVER, start, null, { warehouse });
  const call = startSpan(web, "call stock", SpanKind.CLIENT, start + 1, root);
  const attributes = { rows: 3, share: 0.5, cached: false, shelves: ["a", "ü"] };
  startSpan(stock, "look up", SpanKind.SERVER, start + 2, call, attributes).end(looked - 1);
  call.end(looked);
  startSpan(web, "render", SpanKind.INTERNAL, looked + 1, root).end(rendered);
  root.end(rendered + 1);
}

Promise.all([web.shutdown(), stock.shutdown()]).catch((error) => {
  console.error(String(error));
  process.exitCode = 1;
});
