package io.tallyboard.bench.frame;

/** One comparison. It alternates the two sides, checks their answers, and prints a {@link Comparison}. */
public interface Benchmark {
    String name();

    String about();

    void run(Bench bench) throws Exception;
}
