import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  serverExternalPackages: [
    "@prisma/adapter-libsql",
    "@prisma/adapter-pg",
    "@prisma/client",
    "@libsql/client",
    "libsql",
    "prom-client",
    "@tesseract.js-data/eng",
    "tesseract.js",
    "@embedpdf/pdfium",
  ],
  // `npm run typecheck` does this, so that a first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  experimental: {
    authInterrupts: true,
    optimizePackageImports: ["radix-ui"],
    // An installed package's folder may be read-only, so the server keeps its route cache in memory.
    isrFlushToDisk: false,
    // Each page is loaded when it is first asked for, so that `serve` answers sooner.
    preloadEntriesOnStart: false,
  },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
    {
      // Pages get theirs from proxy.ts.
      source: "/api/:path*",
      headers: [{ key: "Content-Security-Policy", value: "default-src 'none'; frame-ancestors 'none'" }],
    },
  ],
};

export default config;
