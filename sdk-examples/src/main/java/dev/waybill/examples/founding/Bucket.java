package dev.waybill.examples.founding;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.WorkId;
import dev.waybill.terraform.Expression;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.TerraformConfiguration;
import java.util.Map;

/**
 * One request's share of its team's Terraform root. A team's requests share that root, so every name in it derives from
 * the request's namespace and name, in a way that no two requests can agree on.
 */
record Bucket(String namespace, String name) {
    static final String PROMISE = "s3";
    static final String PIPELINE = "configure";

    static Bucket of(Resource request) {
        String namespace = request.getNamespace().isEmpty() ? "default" : request.getNamespace();
        Bucket bucket = new Bucket(namespace, request.getValue("metadata.name").asString());
        try {
            bucket.workId();
            return bucket;
        } catch (InvalidInputException e) {
            throw request.getValue("metadata").invalid("is invalid. " + e.getMessage());
        }
    }

    WorkId workId() {
        return WorkId.resource(PROMISE, PIPELINE, namespace, name);
    }

    String fileName() {
        return qualifiedName() + ".tf.json";
    }

    TerraformConfiguration configuration(Cloud cloud, Resource request) {
        String bucketName = request.getValue("spec.bucketName", qualifiedName()).asString();
        Map<String, String> tags = request.getValue("spec.tags", Map.of()).asStringMap();
        String address = TerraformConfiguration.identifier(namespace, name);
        TerraformConfiguration.Builder file = TerraformConfiguration.builder();
        Expression arn = cloud.declareBucket(file, address, bucketName, tags);
        return file.output(outputPrefix() + "arn", arn).build();
    }

    /** This request's outputs among the workspace's, under their short names and without any that is sensitive. */
    Value ownOutputs(Outputs workspaceOutputs) {
        Value own = Value.emptyMap();
        for (Output output : workspaceOutputs) {
            if (output.name().startsWith(outputPrefix()) && !output.isSensitive()) {
                own = own.with(
                        Value.pathOf(output.name().substring(outputPrefix().length())), output.value());
            }
        }
        return own;
    }

    /** A namespace has no dot, so the first one always ends it. */
    private String qualifiedName() {
        return namespace + "." + name;
    }

    private String outputPrefix() {
        return TerraformConfiguration.identifier(namespace, name) + "__";
    }
}
