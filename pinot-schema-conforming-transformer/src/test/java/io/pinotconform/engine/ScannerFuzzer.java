package io.pinotconform.engine;

import java.io.IOException;

/** The target for Jazzer, which build-config/fuzz runs. What it finds belongs in {@link JsonScannerTest}. */
public final class ScannerFuzzer {
    private static ScannerOracle oracle;

    private ScannerFuzzer() {}

    public static void fuzzerInitialize() throws IOException {
        oracle = new ScannerOracle();
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        oracle.check(input);
    }
}
