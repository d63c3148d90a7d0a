package dev.waybill.pipeline;

/** The work of one pipeline container. Written against the SDK it is given, it runs in a pod, a service or a test. */
@FunctionalInterface
public interface Pipeline {
    /** Reads the input and writes the results. Throwing fails the pipeline. */
    void run(KratixSdk sdk) throws Exception;
}
