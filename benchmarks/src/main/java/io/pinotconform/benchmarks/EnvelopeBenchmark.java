package io.pinotconform.benchmarks;

import io.pinotconform.testing.StandInJsonDecoder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * A message of many records to rows out of Pinot's whole transform pipeline: by {@code recordsPath}, and by Pinot's
 * JSON decoding and {@code complexTypeConfig}. One operation is one record.
 */
@State(Scope.Thread)
@Warmup(iterations = 8, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 3,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g"})
public class EnvelopeBenchmark {
    @Param({"CLOUDTRAIL", "OTLP"})
    public Envelope _envelope;

    @Param({"false", "true"})
    public boolean _byRecordsPath;

    private MessageFeed _feed;

    @Setup
    public void start() throws Exception {
        _feed = feed(_envelope, _byRecordsPath);
    }

    static MessageFeed feed(Envelope envelope, boolean byRecordsPath) throws Exception {
        return byRecordsPath
                ? new MessageFeed(Side.DECODER, envelope.split())
                : new MessageFeed(new StandInJsonDecoder(), envelope.unnesting());
    }

    @Benchmark
    @OperationsPerInvocation(Envelope.RECORDS)
    public void messageToRows(Blackhole blackhole) {
        _feed.consumeAll(blackhole);
    }
}
