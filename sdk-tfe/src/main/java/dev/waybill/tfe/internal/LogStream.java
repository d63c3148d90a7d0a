package dev.waybill.tfe.internal;

import dev.waybill.tfe.Api;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A log that is still being written, read by asking again and again for the bytes past an offset.
 *
 * <p>Most logs open with STX and close with ETX, which count towards the offset and are hidden from the reader. Some
 * have neither, and one that crashed has no ETX. So the markers decide nothing: the log is over at the first empty
 * reply that was asked for after the phase was seen to have ended.
 */
public final class LogStream extends InputStream {
    private static final int CHUNK = 64 * 1024;
    private static final byte STX = 2;
    private static final byte ETX = 3;

    /** In a framed log the end announces itself, so the status is needed only this often, in case of a crash. */
    private static final int QUIET_POLLS_PER_STATUS = 5;

    private final Api api;
    private final String name;
    private final Polling polling;
    private final Supplier<PhaseLog> phases;

    private PhaseLog phase;
    private ByteArrayInputStream unread = new ByteArrayInputStream(new byte[0]);
    private long offset;
    private boolean framed;
    private boolean awaitingEtx;
    private boolean over;

    public LogStream(Api api, String name, Duration timeout, Supplier<PhaseLog> phases) {
        this.api = api;
        this.name = name;
        this.polling = new Polling(api, timeout);
        this.phases = phases;
        this.phase = phases.get();
    }

    public Stream<String> lines() {
        return new BufferedReader(new InputStreamReader(this, StandardCharsets.UTF_8))
                .lines()
                .onClose(this::close);
    }

    @Override
    public int read() {
        fill();
        return unread.read();
    }

    @Override
    public int read(byte[] buffer, int start, int length) {
        if (length == 0) {
            return 0;
        }
        fill();
        return unread.read(buffer, start, length);
    }

    @Override
    public int available() {
        return unread.available();
    }

    @Override
    public void close() {
        over = true;
    }

    private void fill() {
        int quietPolls = 0;
        while (unread.available() == 0 && !over) {
            byte[] chunk = phase.read(api, offset, CHUNK);
            if (chunk.length > 0) {
                accept(chunk);
            } else if (phase.status().isFinal()) {
                over = true;
            } else {
                if (!awaitingEtx || ++quietPolls % QUIET_POLLS_PER_STATUS == 0) {
                    phase = phases.get();
                }
                if (!phase.status().isFinal()) {
                    polling.pause(name + " to end");
                }
            }
        }
    }

    private void accept(byte[] chunk) {
        int start = offset == 0 && chunk[0] == STX ? 1 : 0;
        framed |= start == 1;
        int end = framed && chunk[chunk.length - 1] == ETX ? chunk.length - 1 : chunk.length;
        awaitingEtx = framed && end == chunk.length;
        offset += chunk.length;
        unread = new ByteArrayInputStream(chunk, start, end - start);
        polling.sawProgress();
    }
}
