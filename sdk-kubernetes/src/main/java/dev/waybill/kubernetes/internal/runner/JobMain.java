package dev.waybill.kubernetes.internal.runner;

import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.kubernetes.internal.parcel.PodLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * {@code run JOB} carries out that Job's order, and {@code install} copies this program for a container of another image.
 * It exits with 1 after any failure. What it could not report it prints last, where the pod's status picks it up.
 */
public final class JobMain {
    private JobMain() {}

    public static void main(String[] arguments) {
        AtomicBoolean stopping = new AtomicBoolean();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        // The engine's own hook stops Terraform. This one keeps the JVM alive until that has been reported.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stopping.set(true);
            ended.join();
        }));
        boolean succeeded = false;
        try {
            succeeded = run(arguments, stopping);
        } catch (WaybillException e) {
            System.err.println(e.getMessage());
        } catch (IOException e) {
            System.err.println("The pod cannot use its volumes: " + e);
        } finally {
            ended.complete(succeeded);
        }
        System.exit(succeeded ? 0 : 1);
    }

    private static boolean run(String[] arguments, AtomicBoolean stopping) throws IOException {
        if (arguments.length == 1 && arguments[0].equals("install")) {
            Installer.install(Path.of(PodLayout.TOOLS));
            return true;
        }
        if (arguments.length == 2 && arguments[0].equals("run")) {
            return new JobRun(new JobName(arguments[1]), stopping::get).carryOut();
        }
        throw new WaybillException("Usage: JobMain run JOB | install. A controller's Job gives these arguments.");
    }
}
