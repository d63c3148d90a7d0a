package dev.waybill.examples.bench.tfe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.waybill.core.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** The baseline: OkHttp and Jackson with their defaults, as a program would use them directly. */
final class PlainClient {
    private final OkHttpClient http = new OkHttpClient();
    private final ObjectMapper mapper = new ObjectMapper();
    private final URI address;
    private final Secret token;

    PlainClient(URI address, Secret token) {
        this.address = address;
        this.token = token;
    }

    JsonNode tree(String path) throws IOException {
        try (InputStream body = open(path)) {
            return mapper.readTree(body);
        }
    }

    InputStream open(String path) throws IOException {
        Response response = http.newCall(new Request.Builder()
                        .url(address + path)
                        .header("Authorization", "Bearer " + token.reveal())
                        .build())
                .execute();
        if (!response.isSuccessful()) {
            response.close();
            throw new IOException("HTTP " + response.code());
        }
        return response.body().byteStream();
    }
}
