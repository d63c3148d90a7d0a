package dev.waybill.gitstate.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class WatchdogTest {
    private static final Duration BRIEF = Duration.ofMillis(100);

    @Test
    void silenceIsATimeoutAndLeavesNoInterruptBehind() throws IOException {
        try (InputStream silent = new PipedInputStream(new PipedOutputStream())) {
            assertThatThrownBy(() -> Watchdog.interrupting(BRIEF).guard(silent::read))
                    .isInstanceOf(SocketTimeoutException.class);
            assertThat(Thread.interrupted()).isFalse();
        }
    }

    @Test
    void anInterruptThatTheCallSwallowedIsRestored() throws IOException {
        try (InputStream silent = new PipedInputStream(new PipedOutputStream())) {
            assertThatThrownBy(() -> Watchdog.interrupting(Duration.ofHours(1)).guard(() -> {
                        Thread.currentThread().interrupt();
                        return silent.read();
                    }))
                    .isExactlyInstanceOf(InterruptedIOException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void anUploadToAServerThatStopsReadingTimesOut() throws IOException {
        Access access = new Access(null, null, "", BRIEF, new InstallationTokens(), null);
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                HttpCall call = new HttpCall(
                        URI.create("http://127.0.0.1:" + deaf.getLocalPort()).toURL(), access)) {
            call.setDoOutput(true);
            call.setChunkedStreamingMode(0);

            assertThatThrownBy(() -> {
                        OutputStream body = call.getOutputStream();
                        for (int megabytes = 0; megabytes < 1000; megabytes++) {
                            body.write(new byte[1 << 20]);
                        }
                    })
                    .isInstanceOf(SocketTimeoutException.class);
        }
    }
}
