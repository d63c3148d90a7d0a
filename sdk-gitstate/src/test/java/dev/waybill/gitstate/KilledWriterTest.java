package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testkit.GitFaults;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledWriterTest extends StoreFixture {
    /** Too random to compress, so that its push is far longer than what the relay lets through. */
    private static final String LARGE =
            new Random(5).ints(20_000).mapToObj(Integer::toHexString).collect(Collectors.joining());

    private static final int BYTES_RELAYED = 30_000;

    @TempDir
    Path temporary;

    @Test
    void aWriterKilledHalfWayThroughItsPackLeavesNothing() throws Exception {
        String start = remote.commit("Start", "README.md", "hello");
        ExecutorService threads = Executors.newCachedThreadPool();
        CountDownLatch halfSent = new CountDownLatch(1);
        List<Socket> sockets = new CopyOnWriteArrayList<>();
        try (ServerSocket relay = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            URI server = URI.create(remote.httpUrl());
            threads.execute(() -> relayUpToTheLimit(relay, server.getPort(), sockets, threads, halfSent));
            String url = remote.httpUrl().replace(":" + server.getPort(), ":" + relay.getLocalPort());
            try (WriterProcess writer = new WriterProcess(url, temporary)) {
                writer.send("deliver assets mobile assets.tf " + LARGE);
                halfSent.await();
            }
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
            threads.shutdownNow();
        }

        assertThat(head()).isEqualTo(start);
        assertThat(dispatcher
                        .deliver(work("assets", "mobile", "assets.tf", LARGE))
                        .commits())
                .containsExactly(head());
        GitCli.assertSound(remote.directory());
    }

    private static void relayUpToTheLimit(
            ServerSocket relay, int port, List<Socket> sockets, ExecutorService threads, CountDownLatch halfSent) {
        quietly(() -> {
            while (true) {
                Socket client = relay.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                sockets.addAll(List.of(client, server));
                threads.execute(() -> quietly(() -> server.getInputStream().transferTo(client.getOutputStream())));
                threads.execute(() -> quietly(() -> {
                    byte[] buffer = new byte[1000];
                    for (int sent = 0, length; sent < BYTES_RELAYED; sent += length) {
                        length = client.getInputStream().read(buffer);
                        if (length < 0) {
                            return;
                        }
                        server.getOutputStream().write(buffer, 0, length);
                    }
                    halfSent.countDown();
                }));
            }
        });
    }

    private interface SocketWork {
        void run() throws IOException;
    }

    private static void quietly(SocketWork work) {
        try {
            work.run();
        } catch (IOException e) {
            // Closing the sockets is how the relay ends.
        }
    }

    @Test
    void aWriterKilledBeforeTheReplyLeavesItsWholeDeliveryAndNoDuplicate() throws IOException {
        try (GitFaults.Stall stall = remote.faults().stallNextPush();
                WriterProcess writer = new WriterProcess(remote.httpUrl(), temporary)) {
            writer.send("deliver assets mobile assets.tf one");
            stall.awaitReached();
        }

        Delivery successor = dispatcher.deliver(work("assets", "mobile", "assets.tf", "one"));

        assertThat(remote.commits()).hasSize(1);
        assertThat(commitOf(successor)).isEqualTo(head());
        assertThat(store.drift()).isEmpty();
        GitCli.assertSound(remote.directory());
    }
}
