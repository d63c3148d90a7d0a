package dev.waybill.tfe.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;

/** What the server wants to be told about a state file, found in one pass and without holding the file in memory. */
record StateFingerprint(long serial, Optional<String> lineage, String md5) {
    private static final JsonFactory JSON = new JsonFactory();

    static StateFingerprint read(Path file) {
        MessageDigest md5 = Digests.md5();
        Long serial = null;
        String lineage = null;
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), md5);
                JsonParser parser = JSON.createParser(in)) {
            parser.nextToken();
            for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                JsonToken token = parser.nextToken();
                if (key.equals("serial") && token == JsonToken.VALUE_NUMBER_INT) {
                    serial = parser.getLongValue();
                } else if (key.equals("lineage") && token == JsonToken.VALUE_STRING) {
                    lineage = parser.getText();
                }
                parser.skipChildren();
            }
            // Looking for more also takes the digest to the end of the file.
            if (serial == null || parser.nextToken() != null) {
                throw notState(file, "is not one JSON object with a serial");
            }
        } catch (JsonProcessingException malformed) {
            // Without its cause, which quotes the state.
            throw notState(file, "is malformed or cut short");
        } catch (IOException failure) {
            throw Disk.unreadable(file, failure);
        }
        return new StateFingerprint(
                serial, Optional.ofNullable(lineage), HexFormat.of().formatHex(md5.digest()));
    }

    private static InvalidInputException notState(Path file, String problem) {
        return new InvalidInputException(
                "The state " + file + " " + problem + ". Give the output of terraform state pull.");
    }
}
