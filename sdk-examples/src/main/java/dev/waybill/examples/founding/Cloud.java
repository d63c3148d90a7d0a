package dev.waybill.examples.founding;

import dev.waybill.core.FileSet;
import dev.waybill.terraform.Block;
import dev.waybill.terraform.Expression;
import dev.waybill.terraform.TerraformConfiguration;
import java.util.Map;
import java.util.TreeMap;

/** Where buckets are made. */
enum Cloud {
    /** Nowhere: Terraform's built-in resource stands in, so that no account or provider download is needed. */
    NONE {
        @Override
        TerraformConfiguration.Builder shared() {
            return TerraformConfiguration.builder().requiredVersion(">= 1.4");
        }

        @Override
        Expression declareBucket(
                TerraformConfiguration.Builder file, String address, String name, Map<String, String> tags) {
            Map<String, Object> input = Map.of("arn", "arn:example:s3:::" + name, "tags", tags);
            file.resource("terraform_data", address, Block.of(Map.of("input", new TreeMap<>(input))));
            return Expression.reference("terraform_data", address, "output", "arn");
        }
    },

    /** Amazon S3, with the credentials and region in the workspace's variables. */
    AWS {
        @Override
        TerraformConfiguration.Builder shared() {
            return TerraformConfiguration.builder()
                    .requiredProvider("aws", "hashicorp/aws", "~> 6.0")
                    .provider("aws", Block.empty());
        }

        @Override
        Expression declareBucket(
                TerraformConfiguration.Builder file, String address, String name, Map<String, String> tags) {
            file.resource("aws_s3_bucket", address, Block.of(Map.of("bucket", name, "tags", tags)));
            return Expression.reference("aws_s3_bucket", address, "arn");
        }
    };

    /** What a team's directory always holds, so that Terraform can still destroy the last bucket to be withdrawn. */
    FileSet placeholder() {
        return FileSet.builder()
                .add("providers.tf.json", shared().build().toJson())
                .build();
    }

    abstract TerraformConfiguration.Builder shared();

    /** Adds the bucket to the file and returns its ARN. */
    abstract Expression declareBucket(
            TerraformConfiguration.Builder file, String address, String name, Map<String, String> tags);
}
