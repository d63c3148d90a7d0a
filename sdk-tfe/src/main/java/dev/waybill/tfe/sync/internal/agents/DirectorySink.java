package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.tfe.sync.AgentTokenSink;
import dev.waybill.tfe.sync.IssuedToken;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Agent tokens as private files. */
public record DirectorySink(Path directory) implements AgentTokenSink {
    @Override
    public boolean contains(String name) {
        try {
            return Files.size(directory.resolve(name)) > 0;
        } catch (NoSuchFileException absent) {
            return false;
        } catch (IOException e) {
            // Taking an unreadable file for a lost one would revoke a token that is in use.
            throw failure("read", name, e);
        }
    }

    @Override
    public void put(IssuedToken token) {
        Disk.writePrivately(
                directory.resolve(token.name()), token.secret().reveal().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void remove(String name) {
        try {
            Files.deleteIfExists(directory.resolve(name));
        } catch (IOException e) {
            throw failure("delete", name, e);
        }
    }

    private WaybillException failure(String verb, String name, IOException cause) {
        return new WaybillException(
                "Cannot %s the agent token's file %s: %s. Check the directory's permissions."
                        .formatted(verb, directory.resolve(name), cause),
                cause);
    }
}
